//===- Annotate.cpp - The reports that read a program ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate.h"
#include "Annotate/Bound.h"
#include "Annotate/Html.h"
#include "Annotate/Text.h"
#include "Notation/Tool.h"
#include "Support/Names.h"
#include "Trace/Disassembler.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;
using namespace perm::notation;
using namespace perm::stats;

static cl::opt<std::string>
    Annotated("annotate", cl::value_desc("function"),
              cl::desc("Show a function's source and code with their counts"),
              cl::cat(toolOptions()));
static cl::opt<std::string>
    PageFile("html", cl::value_desc("file"),
             cl::desc("Write a page that annotates the hottest functions"),
             cl::cat(toolOptions()));
static cl::opt<bool>
    WantsBound("bound",
               cl::desc("Account for each mov that ran, and say what other "
                        "instructions could save"),
               cl::cat(toolOptions()));
static cl::opt<bool> AsJson("json", cl::desc("Print --bound as JSON"),
                            cl::cat(toolOptions()));
static cl::opt<std::string>
    BinaryFile("binary", cl::value_desc("elf"),
               cl::desc("The program that --profile is of"),
               cl::cat(toolOptions()));
static cl::opt<std::string>
    OldBinaryFile("old-binary", cl::value_desc("elf"),
                  cl::desc("Annotate this build of the program beside it"),
                  cl::cat(toolOptions()));
static cl::opt<std::string>
    OldProfileFile("old-profile", cl::value_desc("file"),
                   cl::desc("The profile of --old-binary"),
                   cl::cat(toolOptions()));

bool stats::wantsProgram() {
  return WantsBound || AsJson ||
         any_of(
             std::array{&Annotated, &PageFile, &BinaryFile, &OldBinaryFile,
                        &OldProfileFile},
             [](const cl::Option *O) { return O->getNumOccurrences() != 0; });
}

static void checkOptions(const BuildFiles &Files, const BuildFiles &Old,
                         bool HasTop) {
  bool Lists = !Annotated.empty() || !PageFile.empty();
  require(Lists != WantsBound,
          "give --annotate=FUNCTION, --html=FILE or both, or else --bound");
  require(!BinaryFile.empty() && !Files.Profile.empty(),
          "--annotate, --html and --bound need --binary and --profile");
  require(!AsJson || WantsBound, "--json needs --bound");
  require(
      OldBinaryFile.empty() == Old.Profile.empty() &&
          (Old.Records.empty() || !Old.Profile.empty()),
      "to compare with an older build, give --old-binary and --old-profile");
  require(Old.Profile.empty() || Lists, "--bound is of one build");
  require(!HasTop || (!PageFile.empty() && Annotated.empty()),
          "--top goes with neither --annotate nor --bound");
  std::vector<std::string> Inputs = {BinaryFile, OldBinaryFile, Files.Profile,
                                     Old.Profile};
  append_range(Inputs, Files.Records);
  append_range(Inputs, Old.Records);
  for (const std::string &Input : Inputs)
    require(!sys::fs::equivalent(Input, PageFile),
            PageFile + ": the page would overwrite an input");
}

static Build loadBuild(const std::string &Binary, const BuildFiles &Files) {
  Build B =
      orFail(Build::open(Binary, loadProfile(Files.Profile), Files.Profile,
                         /*WithLines=*/!WantsBound));
  Records Own = loadRecords(Files.Records);
  Records OfLibraries = loadLibraries(B.Counts, Own);
  require(Own.empty() || B.addRecords(std::move(Own)) != 0,
          "no record describes a function of " + Binary +
              "; the records must be of the same build");
  B.addRecords(std::move(OfLibraries));
  return B;
}

/// Only those among \p Shown, unless that is empty.
static void reportGapsOf(const Build &B,
                         ArrayRef<const binary::Function *> Shown = {}) {
  std::vector<Gap> Gaps;
  for (const Profile::Function &Ran : B.Counts.Functions) {
    const binary::Function *F =
        Ran.Size != 0 ? B.Program.functionAt(Ran.Address) : nullptr;
    if (Ran.copies() != 0 && !(F && B.recordOf(*F)) &&
        (Shown.empty() || is_contained(Shown, F)))
      Gaps.push_back({Ran.Name, Ran.copies()});
  }
  reportGaps(B.Counts, std::move(Gaps));
}

[[noreturn]] static void failToFind(const Build &B) {
  constexpr unsigned MaxDistance = 2;
  std::string Hint = "; it may have been inlined";
  for (const binary::Function &F : B.Program.functions()) {
    std::string Name = demangled(F.Name);
    bool IsClose =
        StringRef(Name).edit_distance_insensitive(
            Annotated, /*AllowReplacements=*/true, MaxDistance) <= MaxDistance;
    if (IsClose || StringRef(Name).contains("::" + Annotated + "("))
      Hint = "; did you mean '" + printable(Name) + "'?";
  }
  fail(B.Path + " has no function '" + Annotated + "'" + Hint);
}

static void writePageFile(Lister &New, Lister *Old,
                          std::optional<unsigned> Top) {
  PageOptions Options{Annotated};
  Options.Listed = Top.value_or(Options.Listed);
  orFail(writeToOutput(PageFile, [&](raw_ostream &OS) -> Error {
    writePage(OS, New, Old, Options);
    OS.flush();
    // The stream would otherwise end the program, and leave its file behind.
    auto *File = dynamic_cast<raw_fd_ostream *>(&OS);
    if (!File || File == &outs() || !File->has_error())
      return Error::success();
    std::error_code EC = File->error();
    File->clear_error();
    return createFileError(PageFile, EC);
  }));
}

void stats::reportOnProgram(const BuildFiles &Files,
                            ArrayRef<std::string> OldRecords,
                            std::optional<unsigned> Top) {
  BuildFiles OldFiles{OldRecords, OldProfileFile};
  checkOptions(Files, OldFiles, Top.has_value());
  Build New = loadBuild(BinaryFile, Files);
  if (WantsBound) {
    reportGapsOf(New);
    (AsJson ? writeBoundJson : printBound)(outs(), computeBound(New));
    return;
  }

  model::Disassembler Decoder;
  auto Text = [&](uint32_t Word, uint32_t PC) {
    return Decoder.text(Word, PC);
  };
  Lister OfNew(New, Text);
  std::optional<Build> Old;
  std::optional<Lister> OfOld;
  std::vector<const binary::Function *> InNew, InOld;
  if (!OldBinaryFile.empty()) {
    OfOld.emplace(Old.emplace(loadBuild(OldBinaryFile, OldFiles)), Text);
    require(Old->Counts.hasCycles() == New.Counts.hasCycles(),
            "only one of the two profiles has cycles; run both with --fast, or "
            "neither");
  }
  if (!Annotated.empty()) {
    InNew = New.functionsNamed(Annotated);
    if (Old)
      InOld = Old->functionsNamed(Annotated);
    if (InNew.empty() && InOld.empty())
      failToFind(New);
  }

  if (!PageFile.empty()) {
    writePageFile(OfNew, OfOld ? &*OfOld : nullptr, Top);
  } else if (Old) {
    printComparison(outs(), OfOld->list(InOld), OfNew.list(InNew));
  } else {
    for (const binary::Function *F : InNew)
      printListing(outs() << (F == InNew.front() ? "" : "\n"), OfNew.list(F));
  }

  outs().flush();
  if (!PageFile.empty())
    reportGapsOf(New);
  else if (!Files.Records.empty() && !InNew.empty())
    reportGapsOf(New, InNew);
  for (const Lister *L : {OfOld ? &*OfOld : nullptr, &OfNew}) {
    if (!L)
      continue;
    if (L->build().Lines.files().empty())
      diagnostic("note") << L->build().Path
                         << " has no source lines; compile with -g\n";
    for (const std::string &Problem : L->problems())
      diagnostic("note") << printable(Problem) << '\n';
  }
}
