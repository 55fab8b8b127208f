# Lists what libc.a and libm.a take from newlib. Its own configure takes longer
# than the compilation, so it is not run.

set(newlib_flags -w -fno-builtin -D_COMPILING_NEWLIB -DHAVE_RENAME -DNO_EXEC
    -DMALLOC_ALIGNMENT=8 -Wno-implicit-function-declaration -Wno-int-conversion)

# Adds to <library> the C files of <folder> whose names do not match <unwanted>.
function(add_newlib_folder library folder unwanted)
  file(GLOB names RELATIVE "${newlib}/${folder}" "${newlib}/${folder}/*.c")
  list(TRANSFORM names REPLACE "\\.c$" "")
  list(FILTER names EXCLUDE REGEX "^(${unwanted})$")
  foreach(name IN LISTS names)
    add_member(${library} ${name} "${newlib}/${folder}/${name}.c"
               ${newlib_flags} ${ARGN})
  endforeach()
endfunction()

# Left out: iconv, processes, databases, and the files that are only included by
# others, are built in several variants below, or have a stand-in of ours.
add_newlib_folder(libc libc/ctype "categories|jp2uc")
add_newlib_folder(libc libc/errno "")
add_newlib_folder(libc libc/locale "")
add_newlib_folder(libc libc/misc "__dprintf|lock|unctrl")
add_newlib_folder(libc libc/posix
  ".*dir.*|.*isatty|coll.*|engine|exec.*|popen|posix_spawn|word.*"
  -D_GNU_SOURCE -DHAVE_NANOSLEEP)
add_newlib_folder(libc libc/reent ".*64r|execr|mkdirr")
add_newlib_folder(libc libc/search "hash(_[blp].*)?|ndbm|bsd_qsort_r")
add_newlib_folder(libc libc/signal "raise|signal")
add_newlib_folder(libc libc/ssp "stack_protector")
# Only the wide functions note a stream's orientation, so the others pay nothing.
set(wide "(f?get|f?put|unget)w(c|char|s)(_u)?|v?[fs]?w(printf|scanf)|fwide")
add_newlib_folder(libc libc/stdio
  "${wide}|nano.*|v?(as|asn|d)iprintf|v?f?iscanf|v?iprintf|vs.*i(printf|scanf)|vf(printf|scanf)")
file(GLOB sources "${newlib}/libc/stdio/*.c")
list(FILTER sources INCLUDE REGEX "/(${wide})\\.c$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_member(libc ${name} "${source}" ${newlib_flags} -D_WIDE_ORIENT)
endforeach()
add_newlib_folder(libc libc/stdlib
  ".*mallocr|arc4.*|wcstol?d|dtoastub|eprintf|rpmatch|sb_charsets|strtodg?|strtorx|gdtoa.*|aligned_alloc")
add_newlib_folder(libc libc/string
  "mem(chr|cmp|cpy|move|set)|str(chr|cmp|cpy|len|ncmp)" "-I${newlib}/libc/string")
add_newlib_folder(libc libc/syscalls "sys(execve|fcntl|fork|wait)")
add_newlib_folder(libc libc/time "" "-I${newlib}/libc/time")
add_newlib_folder(libc libc/unix "get.*|sigset|tty.*")
add_member(libc setjmp "${newlib}/libc/machine/sparc/setjmp.S")

foreach(part MALLOC FREE REALLOC CALLOC MEMALIGN MALLINFO MALLOC_STATS
             MALLOC_USABLE_SIZE MALLOPT VALLOC PVALLOC)
  string(TOLOWER "${part}r" name)
  add_member(libc ${name} "${newlib}/libc/stdlib/mallocr.c" ${newlib_flags}
             -DINTERNAL_NEWLIB -DDEFINE_${part})
endforeach()

foreach(family printf scanf)
  set(source "${newlib}/libc/stdio/vf${family}.c" ${newlib_flags})
  add_member(libc vf${family} ${source})
  add_member(libc vfi${family} ${source} -DINTEGER_ONLY)
  add_member(libc svf${family} ${source} -DSTRING_ONLY)
  add_member(libc svfi${family} ${source} -DSTRING_ONLY -DINTEGER_ONLY)
  add_member(libc svfw${family} "${newlib}/libc/stdio/vfw${family}.c" ${newlib_flags}
             -DSTRING_ONLY)
endforeach()

# libm/Errno.c stands in for newlib's wrappers, the files w*_*.c, and calls the
# bare functions __ieee754_*. The functions that had no wrapper get such a name.
set(math_flags "-I${newlib}/libm/common")
set(unwrapped cos erf expm1 fdim ilogb log1p logb nextafter remquo scalbn sin tan)
foreach(name IN LISTS unwrapped)
  foreach(f "" f)
    file(GLOB source "${newlib}/libm/common/s${f}_${name}.c"
                     "${newlib}/libm/math/s${f}_${name}.c")
    add_member(libm s${f}_${name} "${source}" ${newlib_flags} ${math_flags} -fwrapv
               -D${name}${f}=__ieee754_${name}${f} -Derfc${f}=__ieee754_erfc${f})
  endforeach()
endforeach()
list(JOIN unwrapped "|" unwrapped)
set(replaced "sf?_(${unwrapped}|fma|scalbln)|nexttowardf?|erf?_gamma|k_standard")
foreach(name drem exp2 sincos) # These call functions that set errno.
  foreach(file w_${name} wf_${name})
    add_member(libm ${file} "${newlib}/libm/math/${file}.c" ${newlib_flags} ${math_flags})
  endforeach()
endforeach()

# newlib has a second, newer set of some functions. Three are taken: the old log2
# and log2f are not exact for every power of two, and the old powf is far off.
set(newer "(sf_)?(exp2?|log2?|pow|pow_log2?)(_data)?|(sin|cos|sincos)f(_data)?|math_errf?")
foreach(name log2 log2_data sf_log2 sf_log2_data sf_pow sf_pow_log2_data
             sf_exp2_data math_err math_errf)
  add_member(libm ${name} "${newlib}/libm/common/${name}.c" ${newlib_flags}
             ${math_flags} -D__OBSOLETE_MATH=0)
endforeach()

add_newlib_folder(libm libm/common "${replaced}|${newer}|s_log2" ${math_flags})
add_newlib_folder(libm libm/math "${replaced}|w.*|ef_pow|ef?_sqrt|kf_rem_pio2"
                  ${math_flags})
foreach(name e_sqrt ef_sqrt)
  add_member_for(soft libm ${name} "${newlib}/libm/math/${name}.c" ${newlib_flags}
                 ${math_flags})
endforeach()
add_newlib_folder(libm libm/complex "" ${math_flags})
