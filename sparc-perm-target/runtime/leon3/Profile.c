//===- Profile.c - Writes the profile of an instrumented program ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// compiler-rt keeps the counters and knows the format. Its own file handling
// needs mmap, locks and folders, so this stands in for it. Instrumented code
// refers to __llvm_profile_runtime, which brings this file into the link.
//
//===----------------------------------------------------------------------===//

#include "InstrProfiling.h"
#include "InstrProfilingInternal.h"
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int __llvm_profile_runtime;

/// A profile names no build id.
int __llvm_write_binary_ids(ProfDataWriter *Writer) { return 0; }

/// The program's choice, which overrides the environment's and the compiler's.
static char *ChosenPattern;

void __llvm_profile_set_filename(const char *Pattern) {
  free(ChosenPattern);
  ChosenPattern = Pattern ? strdup(Pattern) : NULL;
}

/// The file's name, in new memory. \p Merges tells whether it had a %m, by
/// which the runs of one program add up in one file.
static char *fileName(bool *Merges) {
  const char *Pattern =
      ChosenPattern ? ChosenPattern : getenv("LLVM_PROFILE_FILE");
  if (!Pattern || !*Pattern)
    Pattern = INSTR_PROF_PROFILE_NAME_VAR;
  if (!*Pattern)
    Pattern = "default.profraw";
  char *Name;
  size_t Size;
  FILE *Out = open_memstream(&Name, &Size);
  if (!Out)
    return NULL;
  *Merges = false;
  for (const char *P = Pattern; *P; ++P) {
    size_t Digits = *P == '%' ? strspn(P + 1, "0123456789") : 0;
    switch (*P == '%' ? P[Digits + 1] : 0) {
    case 'm':
      fprintf(Out, "%llu_0", lprofGetLoadModuleSignature());
      *Merges = true;
      break;
    case 'p':
      fprintf(Out, "%d", getpid());
      break;
    case 'h':
      fputs("leon3", Out);
      break;
    default:
      fputc(*P, Out);
      continue;
    }
    P += Digits + 1;
  }
  return fclose(Out) ? NULL : Name;
}

/// Adds the counts in the file \p Name, if there is one, to the program's.
/// Returns why that failed, or null.
static const char *mergeFrom(const char *Name) {
  FILE *File = fopen(Name, "rb");
  if (!File)
    return NULL;
  long Size = fseek(File, 0, SEEK_END) ? -1 : ftell(File);
  char *Data = Size > 0 ? malloc(Size) : NULL;
  const char *Failure = NULL;
  VPMergeHook = lprofMergeValueProfData;
  if (Size != 0 &&
      (!Data || fseek(File, 0, SEEK_SET) || fread(Data, Size, 1, File) != 1))
    Failure = strerror(errno);
  else if (Size != 0 && (__llvm_profile_check_compatibility(Data, Size) ||
                         __llvm_profile_merge_from_buffer(Data, Size)))
    Failure = "it holds no profile of this program";
  free(Data);
  fclose(File);
  return Failure;
}

static uint32_t writePieces(ProfDataWriter *Writer, ProfDataIOVec *Pieces,
                            uint32_t Count) {
  FILE *File = Writer->WriterCtx;
  for (ProfDataIOVec *Piece = Pieces; Piece != Pieces + Count; ++Piece) {
    size_t Size = Piece->ElmSize * Piece->NumElm;
    if (Piece->Data)
      fwrite(Piece->Data, 1, Size, File);
    else
      while (Size--)
        fputc(0, File);
  }
  return ferror(File);
}

/// Returns why it failed, or null.
static const char *writeTo(const char *Name, const char *Mode) {
  FILE *File = fopen(Name, Mode);
  if (!File)
    return strerror(errno);
  FreeHook = free;
  ProfDataWriter Writer = {writePieces, File};
  int Failed = lprofWriteData(&Writer, lprofGetVPDataReader(), 0);
  return fclose(File) || Failed ? strerror(errno) : NULL;
}

int __llvm_profile_write_file(void) {
  if (lprofProfileDumped())
    return 0;
  bool Merges;
  char *Name = fileName(&Merges);
  const char *Failure = Name ? NULL : strerror(ENOMEM);
  if (!Failure && Merges)
    Failure = mergeFrom(Name);
  // As with compiler-rt, the profiles of one run follow each other in a file.
  static bool Wrote;
  if (!Failure)
    Failure = writeTo(Name, Wrote && !Merges ? "ab" : "wb");
  Wrote = true;
  if (Failure)
    fprintf(stderr,
            "cannot write the profile %s: %s (it must go to a folder that "
            "exists, inside perm-sim's --dir)\n",
            Name ? Name : "", Failure);
  free(Name);
  return Failure ? -1 : 0;
}

int __llvm_profile_dump(void) {
  int Result = __llvm_profile_write_file();
  lprofSetProfileDumped(1);
  return Result;
}

/// The lowest priority runs last, after the program's own destructors.
__attribute__((destructor(101))) static void writeAtExit(void) {
  __llvm_profile_write_file();
}
