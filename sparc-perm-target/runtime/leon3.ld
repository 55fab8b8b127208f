/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * A program in the 128 MiB of RAM of a LEON3. Every region has a fixed address,
 * so that a change in the size of the code moves no data between cache lines.
 * The stack comes first: it overflows into unmapped addresses, and faults.
 *
 * The linker puts a section that is not named here after the one that it most
 * resembles. So what must follow all code or all data has a section of its own.
 */

OUTPUT_FORMAT("elf32-sparc")
OUTPUT_ARCH(sparc)
ENTRY(_start)

/* With --defsym=__ram_size=BYTES or --defsym=__stack_size=BYTES, the code has
   no region to itself, and the data follow it at the next multiple of 16 KiB. */
__perm_packed = DEFINED(__ram_size) || DEFINED(__stack_size);
__perm_ram_size = DEFINED(__ram_size) ? __ram_size & ~7 : 128M;
__perm_stack_size = ALIGN(DEFINED(__stack_size) ? __stack_size
                                                : MIN(8M, __perm_ram_size / 8), 4K);
__perm_code_size = __perm_packed ? 0 : 8M;
ASSERT(__perm_ram_size <= 1024M, "__ram_size is over 1024M, where the devices start")
ASSERT(__perm_stack_size > 0, "the stack has no room: raise __stack_size or __ram_size")
ASSERT(__perm_stack_size < __perm_ram_size, "__stack_size must be less than __ram_size")

MEMORY {
  stack : ORIGIN = 0x40000000, LENGTH = __perm_stack_size
  code  : ORIGIN = 0x40000000 + __perm_stack_size,
          LENGTH = __perm_packed ? __perm_ram_size - __perm_stack_size : 8M
  data  : ORIGIN = 0x40000000 + __perm_stack_size + __perm_code_size,
          LENGTH = __perm_ram_size - __perm_stack_size - __perm_code_size
}

PHDRS {
  code PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
  tls PT_TLS;
}

__perm_stack_top = ORIGIN(stack) + LENGTH(stack);
__perm_ram_end = ORIGIN(data) + LENGTH(data);

SECTIONS {
  .text : {
    KEEP(*(.text.traps))
    *crt0.o(.text .text.*)
    *libleon3.a:(.text .text.*)
    */libc.a:(.text .text.*)
    */libm.a:(.text .text.*)
    *libclang_rt.builtins.a:(.text .text.*)
    */libc++.a:(.text .text.*)
    */libc++abi.a:(.text .text.* __lcxx_override)
    */libunwind.a:(.text .text.*)
    */libonethread.a:(.text .text.*)
    */libpthread.a:(.text .text.*)
    */libtiles.a:(.text .text.*)
    /* The program's own code keeps its place in the instruction cache whichever
       library it is linked with. */
    . = ALIGN(16K);
    __perm_program_start = .;
    /* Cold functions stay out from between the others, and hot ones together. */
    *(.text.unlikely .text.unlikely.*)
    *(.text.hot .text.hot.*)
    *(.text .text.*)
  } > code :code
  .text_end : { __perm_program_end = ABSOLUTE(.); } > code :code
  /* The tables for exceptions. Their size follows the code, so they lie with it. */
  .eh_frame : { KEEP(*(.eh_frame)) } > code :code
  .eh_frame_hdr : { *(.eh_frame_hdr) } > code :code
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) } > code :code
  PROVIDE(__eh_frame_start = ADDR(.eh_frame));
  PROVIDE(__eh_frame_end = ADDR(.eh_frame) + SIZEOF(.eh_frame));
  PROVIDE(__eh_frame_hdr_start = ADDR(.eh_frame_hdr));
  PROVIDE(__eh_frame_hdr_end = ADDR(.eh_frame_hdr) + SIZEOF(.eh_frame_hdr));
  .note : { *(.note.gnu.build-id) INPUT_SECTION_FLAGS(SHF_ALLOC) *(.note*) } > code :code
  .code_end : { __perm_code_end = ABSOLUTE(.); } > code :code

  .rodata MAX(ORIGIN(data), ALIGN(__perm_code_end, 16K)) : { *(.rodata .rodata.*) } > data :data
  .init_array : ALIGN(4) {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*)))
    KEEP(*(.init_array .ctors))
    __init_array_end = .;
  } > data
  .fini_array : ALIGN(4) {
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) SORT_BY_INIT_PRIORITY(.dtors.*)))
    KEEP(*(.fini_array .dtors))
    __fini_array_end = .;
  } > data
  /* GCC's code for thread-local variables names the table even if it is empty. */
  .got : { PROVIDE(_GLOBAL_OFFSET_TABLE_ = .); *(.got .got.*) } > data
  .data : { *(.data .data.*) } > data

  /* The main thread uses the image of its variables in place. The
     linker counts their offsets back from the image's end, rounded up to the
     greatest alignment in it. */
  .tdata : ALIGN(8) {
    /* Every name that does not start with .tbs. */
    INPUT_SECTION_FLAGS(SHF_TLS) *([!.]* .[!t]* .t[!b]* .tb[!s]*)
  } > data :data :tls
  .tbss : ALIGN(8) { INPUT_SECTION_FLAGS(SHF_TLS) *(*) *(.tcommon) } > data :data :tls
  __perm_thread_pointer = ALIGN(ABSOLUTE(ADDR(.tbss)) + SIZEOF(.tbss),
                                MAX(ALIGNOF(.tdata), ALIGNOF(.tbss)));
  __perm_thread_start = ABSOLUTE(ADDR(.tdata));
  __perm_thread_alignment = ABSOLUTE(MAX(8, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))));
  __perm_thread_guard = __perm_thread_pointer + 20;

  /* The linker lets the next section overlap .tbss, so this one claims the
     room. A board clears memory from here to _end. */
  .thread (NOLOAD) : {
    __bss_start = .;
    . = ABSOLUTE(__perm_thread_guard + 4);
  } > data :data
  .bss (NOLOAD) : ALIGN(8) { *(.bss .bss.* COMMON) } > data :data
  .heap (NOLOAD) : ALIGN(8) { _end = ABSOLUTE(.); } > data :data

  /DISCARD/ : { *(.note.GNU-stack .llvm_addrsig) }
}
