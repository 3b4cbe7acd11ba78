# The same project for Make. Nothing in it is particular to a GPU.
#
#   make CC="gpu cc" AR="gpu ar"

primes_test: primes_test.o libprimes.a

libprimes.a: primes.o
	$(AR) rcs $@ $^
