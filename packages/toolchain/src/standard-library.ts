/** The functions of C's standard library, up to C17, by header. The page of what each libc lacks is made from these. */

const words = (text: string) => text.trim().split(/\s+/);
const inEachPrecision = (text: string) => words(text).flatMap((name) => [name, `${name}f`, `${name}l`]);

/** Every header of C17 that declares functions, with those functions. */
export const STANDARD_FUNCTIONS: Readonly<Record<string, readonly string[]>> = {
  "complex.h":
    inEachPrecision(`cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog conj cpow
    cproj creal csin csinh csqrt ctan ctanh`),
  "ctype.h":
    words(`isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit
    tolower toupper`),
  "fenv.h": words(`feclearexcept fegetenv fegetexceptflag fegetround feholdexcept feraiseexcept fesetenv
    fesetexceptflag fesetround fetestexcept feupdateenv`),
  "inttypes.h": words("imaxabs imaxdiv strtoimax strtoumax wcstoimax wcstoumax"),
  "locale.h": words("localeconv setlocale"),
  "math.h":
    inEachPrecision(`acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1
    fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint
    lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round scalbln scalbn sin sinh sqrt tan tanh
    tgamma trunc`),
  "setjmp.h": words("longjmp setjmp"),
  "signal.h": words("raise signal"),
  "stdio.h":
    words(`clearerr fclose feof ferror fflush fgetc fgetpos fgets fopen fprintf fputc fputs fread freopen fscanf
    fseek fsetpos ftell fwrite getc getchar perror printf putc putchar puts remove rename rewind scanf setbuf setvbuf
    snprintf sprintf sscanf tmpfile tmpnam ungetc vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf`),
  "stdlib.h":
    words(`_Exit abort abs aligned_alloc at_quick_exit atexit atof atoi atol atoll bsearch calloc div exit free
    getenv labs ldiv llabs lldiv malloc mblen mbstowcs mbtowc qsort quick_exit rand realloc srand strtod strtof strtol
    strtold strtoll strtoul strtoull system wcstombs wctomb`),
  "string.h":
    words(`memchr memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy strcspn strerror strlen
    strncat strncmp strncpy strpbrk strrchr strspn strstr strtok strxfrm`),
  "threads.h":
    words(`call_once cnd_broadcast cnd_destroy cnd_init cnd_signal cnd_timedwait cnd_wait mtx_destroy mtx_init
    mtx_lock mtx_timedlock mtx_trylock mtx_unlock thrd_create thrd_current thrd_detach thrd_equal thrd_exit thrd_join
    thrd_sleep thrd_yield tss_create tss_delete tss_get tss_set`),
  "time.h": words("asctime clock ctime difftime gmtime localtime mktime strftime time timespec_get"),
  "uchar.h": words("c16rtomb c32rtomb mbrtoc16 mbrtoc32"),
  "wchar.h":
    words(`btowc fgetwc fgetws fputwc fputws fwide fwprintf fwscanf getwc getwchar mbrlen mbrtowc mbsinit
    mbsrtowcs putwc putwchar swprintf swscanf ungetwc vfwprintf vfwscanf vswprintf vswscanf vwprintf vwscanf wcrtomb
    wcscat wcschr wcscmp wcscoll wcscpy wcscspn wcsftime wcslen wcsncat wcsncmp wcsncpy wcspbrk wcsrchr wcsrtombs wcsspn
    wcsstr wcstod wcstof wcstok wcstol wcstold wcstoll wcstoul wcstoull wcsxfrm wctob wmemchr wmemcmp wmemcpy wmemmove
    wmemset wprintf wscanf`),
  "wctype.h":
    words(`iswalnum iswalpha iswblank iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace
    iswupper iswxdigit towctrans towlower towupper wctrans wctype`),
};

/** The functions of POSIX that programs ask for most, by header. Some are declared so that such programs compile. */
export const POSIX_FUNCTIONS: Readonly<Record<string, readonly string[]>> = {
  "dirent.h": words("closedir opendir readdir"),
  "dlfcn.h": words("dlclose dlopen dlsym"),
  "fcntl.h": words("fcntl open"),
  "pthread.h": words("pthread_create pthread_join pthread_mutex_lock pthread_mutex_unlock"),
  "signal.h": words("kill sigaction"),
  "stdio.h": words("fdopen fileno fseeko ftello getline pclose popen"),
  "stdlib.h": words("mkstemp posix_memalign realpath setenv"),
  "string.h": words("strdup strndup strnlen strtok_r"),
  "sys/mman.h": words("mmap munmap"),
  "sys/stat.h": words("chmod fstat mkdir stat"),
  "sys/time.h": words("gettimeofday"),
  "time.h": words("clock_gettime gmtime_r localtime_r nanosleep"),
  "unistd.h": words(
    "_exit access chown close fork getcwd getopt getpid isatty lseek read sleep unlink usleep write",
  ),
  "utime.h": words("utime"),
};
