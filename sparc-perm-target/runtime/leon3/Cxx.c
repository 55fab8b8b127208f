//===- Cxx.c - What freestanding C++ needs --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// All of it is weak, so a program can bring its own. __cxa_throw and
// __dynamic_cast are left out: a program that needs them fails to link.
//
//===----------------------------------------------------------------------===//

#include <stdint.h>
#include <stdlib.h>

#define WEAK __attribute__((weak))
#define SAME_AS(Name) __attribute__((weak, alias(#Name)))

// A local static's guard is its first byte. There is one thread.
WEAK int __cxa_guard_acquire(uint8_t *Guard) { return !*Guard; }
WEAK void __cxa_guard_release(uint8_t *Guard) { *Guard = 1; }

// Mistakes, and the code for exceptions, which never runs as nothing can throw.
static void stop(void) { abort(); }
void __cxa_pure_virtual(void) SAME_AS(stop);
void __cxa_deleted_virtual(void) SAME_AS(stop);
void __cxa_guard_abort(void) SAME_AS(stop);
void __cxa_begin_catch(void) SAME_AS(stop);
void __cxa_end_catch(void) SAME_AS(stop);
void __cxa_get_exception_ptr(void) SAME_AS(stop);
void __cxa_call_unexpected(void) SAME_AS(stop);
void __cxa_call_terminate(void) SAME_AS(stop);
void __gcc_personality_v0(void) SAME_AS(stop);
void __gxx_personality_v0(void) SAME_AS(stop);
void _Unwind_Resume(void) SAME_AS(stop);
void _ZSt9terminatev(void) SAME_AS(stop);

// What would throw a standard exception, which nothing could catch.
void __cxa_bad_cast(void) SAME_AS(stop);
void __cxa_bad_typeid(void) SAME_AS(stop);
void __cxa_throw_bad_array_new_length(void) SAME_AS(stop);

// A type's information points to one of these tables. Only casts and
// exceptions would look inside.
WEAK const void *const _ZTVN10__cxxabiv117__class_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv120__si_class_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv121__vmi_class_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv116__enum_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv117__array_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv119__pointer_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv120__function_type_infoE[2] = {0};
WEAK const void *const _ZTVN10__cxxabiv129__pointer_to_member_type_infoE[2] = {
    0};

// Under -ffreestanding, clang mangles the name of main like any other.
int _Z4mainv(void);
WEAK int _Z4mainiPPc(int Argc, char **Argv) { return _Z4mainv(); }
WEAK int main(int Argc, char **Argv) { return _Z4mainiPPc(Argc, Argv); }
