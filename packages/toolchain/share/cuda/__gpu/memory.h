/* Loads and stores with hints for the caches, and tests of which memory a pointer is in. */

template <class T> struct __gpu_same {
  using type = T;
};

#define __GPU_HINTED_LOAD(name) \
  template <class T> __GPU_DEVICE T name(const T *address) { return *address; }
#define __GPU_HINTED_STORE(name) \
  template <class T> __GPU_DEVICE void name(T *address, typename __gpu_same<T>::type value) { *address = value; }

/* Programs use some of the hints to see what another block wrote, so those loads must pass the nearest cache. */
#define __GPU_UNCACHED_LOAD(name)                                                                        \
  template <class T> __GPU_DEVICE T name(const T *address) {                                             \
    using Word = typename std::conditional<alignof(T) % 4 == 0, unsigned, unsigned char>::type;          \
    typedef const volatile Word __attribute__((may_alias)) *Source;                                      \
    struct { Word words[sizeof(T) / sizeof(Word)]; } copy;                                               \
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); i++) copy.words[i] = ((Source)address)[i];        \
    return __builtin_bit_cast(T, copy);                                                                  \
  }

__GPU_HINTED_LOAD(__ldg)
__GPU_HINTED_LOAD(__ldca)
__GPU_HINTED_LOAD(__ldcs)
__GPU_HINTED_LOAD(__ldlu)
__GPU_UNCACHED_LOAD(__ldcg)
__GPU_UNCACHED_LOAD(__ldcv)
__GPU_HINTED_STORE(__stwb)
__GPU_HINTED_STORE(__stcg)
__GPU_HINTED_STORE(__stcs)
__GPU_HINTED_STORE(__stwt)

__GPU_DEVICE unsigned __isShared(const void *pointer) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}
__GPU_DEVICE unsigned __isLocal(const void *pointer) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)pointer);
}
__GPU_DEVICE unsigned __isGlobal(const void *pointer) { return !__isShared(pointer) && !__isLocal(pointer); }
