//===- Load.cpp - Loads a plug-in, or says why not ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A plug-in registers itself as it is loaded, with the layouts of the headers
// that it was compiled with. So the file is read first, for any sign that those
// were not ours.
//
//===----------------------------------------------------------------------===//

#include "Plugins/Load.h"
#include "Plugins/Stamp.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include <dlfcn.h>

using namespace llvm;
using namespace llvm::object;

/// The strings in the section \p Name.
static SmallVector<StringRef> stringsOf(const ObjectFile &File,
                                        StringRef Name) {
  SmallVector<StringRef> Strings;
  for (SectionRef Section : File.sections())
    if (expectedToOptional(Section.getName()) == Name)
      if (auto Contents = expectedToOptional(Section.getContents()))
        Contents->split(Strings, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Strings;
}

/// LLVM's assertions leave the paths of its headers behind, and those of a
/// distribution name the version. Returns it if it is not ours.
static std::optional<unsigned> otherHeaders(const ObjectFile &File) {
  for (StringRef Text : stringsOf(File, ".rodata")) {
    StringRef Rest = Text.split("/llvm-").second;
    unsigned Major = 0;
    if (!Rest.consumeInteger(10, Major) && Major != LLVM_VERSION_MAJOR &&
        (Rest.starts_with("/include/llvm/") || Rest.starts_with("/llvm/")) &&
        Rest.ends_with(".h"))
      return Major;
  }
  return std::nullopt;
}

static Error checkOrigin(const ObjectFile &File) {
  for (StringRef Stamp : stringsOf(File, PERM_STAMP_SECTION))
    if (Stamp != PERM_STAMP)
      return createStringError("it was built for " + Stamp +
                               ", but this is " PERM_STAMP "; build it again");
  if (std::optional<unsigned> Major = otherHeaders(File))
    return createStringError("it was built for LLVM " + Twine(*Major) +
                             ", but this is LLVM " LLVM_VERSION_STRING);
  // A second copy of LLVM would have registries of its own.
  for (StringRef Name : stringsOf(File, ".dynstr"))
    if ((Name.starts_with("libLLVM") || Name.starts_with("libclang-cpp")) &&
        Name.contains(".so"))
      return createStringError(
          "it links " + Name +
          ", but this program has its own LLVM " LLVM_VERSION_STRING
          "; build it for that version, and link no library of LLVM's");
  return Error::success();
}

static Error load(const std::string &Path) {
  // The dynamic loader looks for a bare name in the system's folders.
  if (StringRef(Path).contains('/')) {
    Expected<OwningBinary<ObjectFile>> File =
        ObjectFile::createObjectFile(Path);
    if (!File)
      return File.takeError();
    if (Error E = checkOrigin(*File->getBinary()))
      return E;
  }
  // LLVM binds lazily, and so finds a missing function in mid-compilation.
  if (dlopen(Path.c_str(), RTLD_NOW | RTLD_GLOBAL))
    return Error::success();
  StringRef Why = dlerror();
  StringRef Symbol = Why.split("undefined symbol: ").second;
  if (Symbol.empty())
    return createStringError(Why);
  return createStringError(
      "it needs '" + demangle(Symbol) +
      "', which this program lacks; was it built for another LLVM "
      "than " LLVM_VERSION_STRING ", or for another of its tools?");
}

Error perm::sparc::loadPlugin(std::string &Path) {
  if (Path.empty())
    return createStringError("the name of a plug-in is empty");
  if (!StringRef(Path).contains('/') && sys::fs::exists(Path))
    Path.insert(0, "./");
  if (Error E = load(Path))
    return createStringError("cannot load the plug-in '" + Path +
                             "': " + toString(std::move(E)));
  return Error::success();
}
