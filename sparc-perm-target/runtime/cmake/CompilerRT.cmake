# Lists what the libraries take from compiler-rt.

set(compiler_rt "${PERM_LLVM_SOURCE_DIR}/compiler-rt")

# What clang and GCC call on a V8 with an FPU, and assembly/Integers.S lacks.
foreach(name
    muldi3 negdi2 cmpdi2 ucmpdi2 divmoddi4 udivmoddi4 mulosi4 mulodi4
    absvsi2 absvdi2 addvsi3 addvdi3 mulvsi3 mulvdi3 negvsi2 negvdi2 subvsi3 subvdi3
    bswapsi2 bswapdi2 ffssi2 ffsdi2
    paritysi2 paritydi2 popcountsi2 popcountdi2
    fixsfdi fixdfdi fixunssfdi fixunsdfdi
    floatdisf floatdidf floatundisf floatundidf
    extendhfsf2 truncsfhf2 truncdfhf2
    powisf2 powidf2 mulsc3 muldc3 int_util)
  add_member(libclang_rt.builtins ${name} "${compiler_rt}/lib/builtins/${name}.c"
             -w -fno-builtin)
endforeach()
# Only the soft flavours have these, so that such code fails to link with the others.
foreach(name
    adddf3 addsf3 subdf3 subsf3 muldf3 mulsf3 divdf3 divsf3 negdf2 negsf2
    comparedf2 comparesf2 extendsfdf2 truncdfsf2 fp_mode
    fixdfsi fixsfsi fixunsdfsi fixunssfsi floatsidf floatsisf floatunsidf floatunsisf)
  add_member_for(soft libclang_rt.builtins ${name} "${compiler_rt}/lib/builtins/${name}.c"
                 -w -fno-builtin)
endforeach()
# abi/ComplexDivide.c calls this one.
add_member(libclang_rt.builtins divdc3 "${compiler_rt}/lib/builtins/divdc3.c"
           -w -fno-builtin -D__divdc3=__perm_divdc3)

# The counters and the format of profiles. They are in a library of every link,
# so an instrumented object writes its profile whatever options the link has.
set(profile_flags -isystem "${compiler_rt}/include" -isystem "${compiler_rt}/lib/profile")
foreach(part "" Buffer Internal Merge MergeFile NameVar Value VersionVar Writer)
  add_member(libleon3 InstrProfiling${part}
             "${compiler_rt}/lib/profile/InstrProfiling${part}.c"
             -w ${profile_flags} -DCOMPILER_RT_HAS_ATOMICS=1)
endforeach()
# This file finds the counters in any ELF program. Under the name of AIX, it
# leaves out the part that asks a dynamic loader for the build's id.
add_member(libleon3 InstrProfilingPlatform
           "${compiler_rt}/lib/profile/InstrProfilingPlatformLinux.c"
           -w ${profile_flags} -D_AIX)
