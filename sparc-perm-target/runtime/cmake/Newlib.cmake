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

# Left out: wide streams, locale_t, iconv, processes, databases, and the files
# that are only included by others, are built in several variants below, or have
# a stand-in in libc/ or leon3/.
add_newlib_folder(libc libc/ctype ".*_l|isw.*|tow.*|wc.*|categories|jp2uc")
foreach(name iswspace iswspace_l) # For scanf.
  add_member(libc ${name} "${newlib}/libc/ctype/${name}.c" ${newlib_flags})
endforeach()
add_newlib_folder(libc libc/errno "")
add_newlib_folder(libc libc/locale "[dfnu].*|l[cm].*")
add_newlib_folder(libc libc/misc "__dprintf|lock|unctrl")
add_newlib_folder(libc libc/reent ".*64r|execr|mkdirr")
add_newlib_folder(libc libc/search "h.*|t.*|ndbm|bsd_qsort_r")
add_newlib_folder(libc libc/signal "psignal")
add_newlib_folder(libc libc/ssp "stack_protector")
add_newlib_folder(libc libc/stdio
  "nano.*|.*w(c|char|s|printf|scanf)(_u)?|fwide|(get|put)w|v?(as|asn|d)iprintf|v?f?iscanf|v?iprintf|vs.*i(printf|scanf)|vf(printf|scanf)|f.*_u|stdio_ext|fsetlocking|funopen|fopencookie")
add_newlib_folder(libc libc/stdlib
  ".*mallocr|arc4.*|wcsto[dilu].*|.64.|dtoastub|eprintf|rpmatch|getsubopt|sb_charsets|strtodg?|strtorx|gdtoa.*|aligned_alloc")
add_newlib_folder(libc libc/string
  ".*_l|wcp.*|wc.*width|wcs.*casecmp|timingsafe.*|fls.*|strverscmp"
  "-I${newlib}/libc/string")
add_newlib_folder(libc libc/syscalls "sys(execve|fork|wait)")
add_newlib_folder(libc libc/time "strptime|wcsftime" "-I${newlib}/libc/time")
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
add_newlib_folder(libm libm/math "${replaced}|w.*|ef_pow|kf_rem_pio2" ${math_flags})
add_newlib_folder(libm libm/complex "" ${math_flags})
