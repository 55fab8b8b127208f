//===- Listing.cpp - A function's code with all that is known -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Listing.h"
#include "Notation/Text.h"
#include "Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::annotate;

/// A generated file may be a single line.
static constexpr size_t MaxLineLength = 300;

std::string
annotate::describeStalls(const std::map<std::string, int64_t> &Stalls) {
  std::set<std::pair<int64_t, StringRef>> InOrder;
  for (const auto &[Cause, Cycles] : Stalls)
    InOrder.emplace(-Cycles, Cause);
  std::vector<std::string> Parts;
  Parts.reserve(InOrder.size());
  for (auto [Negated, Cause] : InOrder)
    Parts.push_back((Cause + " " + Twine(-Negated)).str());
  return join(Parts, ", ");
}

bool Listing::hasSource() const {
  return any_of(Rows, [](const ListingRow &R) { return R.Place; });
}

static Expected<std::vector<std::string>>
readSource(const binary::SourceFile &File) {
  if (!sys::fs::is_regular_file(File.Path))
    return createStringError(File.Path + " is not there");
  Expected<std::string> Text = notation::readInputFile(File.Path);
  if (!Text)
    return Text.takeError();
  if (File.Checksum &&
      !(*File.Checksum == MD5::hash(arrayRefFromStringRef(*Text))))
    return createStringError(File.Path + " has changed since it was compiled");
  std::vector<std::string> Lines;
  cantFail(notation::InputFile(File.Path, *Text)
               .forEachLine([&](StringRef Line, unsigned) {
                 Line.consume_front("\xEF\xBB\xBF");
                 Lines.push_back(Line.trim().take_front(MaxLineLength).str());
                 std::replace(Lines.back().begin(), Lines.back().end(), '\t',
                              ' ');
                 return Error::success();
               }));
  return Lines;
}

const std::vector<std::string> &Lister::linesOf(unsigned File) {
  auto [At, IsNew] = Files.try_emplace(File);
  if (IsNew)
    if (Error E = readSource(B.Lines.files()[File]).moveInto(At->second))
      Problems.push_back("no source: " + toString(std::move(E)));
  return At->second;
}

const SourcePlace *Lister::placeAt(uint32_t PC) {
  binary::SourceLine Line = B.Lines.at(PC);
  if (!Line)
    return nullptr;
  auto [At, IsNew] = Places.try_emplace({Line.File, Line.Number});
  if (IsNew) {
    const std::vector<std::string> &Lines = linesOf(Line.File);
    At->second = {sys::path::filename(B.Lines.files()[Line.File].Path).str(),
                  Line.Number,
                  Line.Number <= Lines.size() ? Lines[Line.Number - 1] : ""};
  }
  return &At->second;
}

std::string Lister::instructionAt(uint32_t PC) const {
  const Function &F = *B.Program.functionAt(PC);
  const Operation &O = B.Program.code(F)[(PC - F.Address) / 4];
  std::string Result = Text(O.Word, PC);
  const Function *Target = O.Target ? B.Program.functionAt(O.Target) : nullptr;
  if (Target && Target->Address == O.Target &&
      (Target != &F || O.What == Operation::Call))
    return StringRef(Result).split(' ').first.str() + " " +
           demangled(Target->Name);
  return Result;
}

/// As in "`add %l0, 1, %l1` at 40804010 (f.c:12)".
std::string Lister::mention(uint32_t PC) {
  const SourcePlace *Place = placeAt(PC);
  return "`" + instructionAt(PC) + "` at " + utohexstr(PC, /*LowerCase=*/true) +
         (Place ? " (" + Place->label() + ")" : "");
}

static std::string nameOfRegister(unsigned R) {
  return notation::formatRegister(R, notation::Naming::Sparc);
}

std::string Lister::describe(unsigned R, const Reader &By, bool Again) {
  static constexpr StringLiteral Roles[] = {"read by ", "an argument of ",
                                            "returned by "};
  return nameOfRegister(R) + (By.IsCertain ? " is " : " may ") +
         (Again ? "also " : "") + (By.IsCertain ? "" : "be ") +
         Roles[By.As].str() + mention(By.Address);
}

std::string Lister::explain(const Function &F, size_t At, const Mov &M) {
  ArrayRef<Operation> Code = B.Program.code(F);
  auto Mention = [&](size_t Index) { return mention(F.Address + 4 * Index); };
  if (isDuplicate(M.Class))
    return "its value is needed twice" +
           (M.SourceReader
                ? ", since " + describe(Code[At].from(), *M.SourceReader, true)
                : "");
  if (M.Class == MovClass::Reserved)
    return "it names a register that no permi may touch";
  if (M.Class == MovClass::Apart)
    return Mention(M.Obstacle) + " keeps it from " + Mention(M.Partner);
  if (M.Class != MovClass::Joinable)
    return "no other copy here is one that a permi could do" +
           (M.ResultReader
                ? "; " + describe(Code[At].to(), *M.ResultReader, false)
                : "");
  const stats::FunctionRecord *Record = B.recordOf(F);
  return (Record && Record->Lowering == "moves"
              ? "the function is compiled without permis, and "
              : "") +
         ("a wide enough permi could do it with " + Mention(M.Partner));
}

void Lister::append(const Function &F, Listing &L) {
  size_t First = L.Rows.size();
  const SourcePlace *Place = nullptr;
  for (auto [At, O] : enumerate(B.Program.code(F))) {
    ListingRow &R = L.Rows.emplace_back();
    R.Address = F.Address + 4 * At;
    R.Instruction = instructionAt(R.Address);
    R.Counts = &B.at(R.Address);
    if (const SourcePlace *Own = placeAt(R.Address))
      Place = Own;
    R.Place = Place;
    L.Sum.Cycles += R.Counts->Cycles;
    L.Sum.Instructions += R.Counts->Executions;
    L.Sum.Moves += O.What == Operation::Mov ? R.Counts->Executions : 0;
    L.Sum.Permis += O.What == Operation::Permi ? R.Counts->Executions : 0;
    for (const auto &[Cause, Cycles] : R.Counts->Stalls)
      L.Sum.Stalls[Cause] += Cycles;
  }
  for (const auto &[At, M] : explainMovs(B, F, Readers).Movs) {
    L.Rows[First + At].Class = M.Class;
    L.Rows[First + At].Why = explain(F, At, M);
  }
  const stats::FunctionRecord *Record = B.recordOf(F);
  if (!Record)
    return;
  for (auto [Index, G] : enumerate(Record->Graphs)) {
    if (G.Offsets.empty())
      continue;
    ListingRow &R = L.Rows[First + *min_element(G.Offsets) / 4];
    R.Graph = &G;
    R.GraphName = demangled(Record->Name) + ":" + std::to_string(Index + 1);
  }
}

Listing Lister::list(ArrayRef<const Function *> Parts) {
  Listing L;
  L.Name = Parts.empty() ? "" : demangled(Parts.front()->Name);
  L.HasCycles = B.Counts.hasCycles();
  for (const stats::Profile::Function &Ran : B.Counts.Functions)
    L.RunCycles += Ran.Cycles;
  for (const Function *F : Parts)
    append(*F, L);
  return L;
}
