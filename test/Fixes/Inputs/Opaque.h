// Keeps the optimiser from seeing through the tests' calls.
#ifndef PERM_TEST_FIXES_OPAQUE_H
#define PERM_TEST_FIXES_OPAQUE_H

#define OPAQUE __attribute__((noinline, weak))

#endif
