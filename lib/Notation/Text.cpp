//===- Text.cpp - Graphs and code as text ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Text.h"
#include "Notation/InputFile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;

static constexpr StringLiteral Banks = "goli";
static constexpr Reg BankSize = 8;
static constexpr Reg NumSparcRegs = 32;
static constexpr Reg StackPointer = 14;
static constexpr Reg FramePointer = 30;

/// Quotes the start of the user's text for a message.
static std::string quote(StringRef Text) {
  constexpr size_t Shown = 24;
  std::string Result = "'";
  raw_string_ostream OS(Result);
  printEscapedString(Text.take_front(Shown), OS);
  OS << (Text.size() > Shown ? "...'" : "'");
  return Result;
}

/// Whether a valid register name has the form rN.
static bool isNumbered(StringRef Name) {
  return Name.starts_with_insensitive("r");
}

Expected<Reg> notation::parseRegister(StringRef Name) {
  StringRef Rest = Name;
  Rest.consume_front("%");
  if (Rest.equals_insensitive("sp"))
    return StackPointer;
  if (Rest.equals_insensitive("fp"))
    return FramePointer;

  Reg Number = 0;
  if (!Rest.empty() && !Rest.drop_front().getAsInteger(10, Number)) {
    if (isNumbered(Name))
      return Number;
    size_t Bank = Banks.find(toLower(Rest.front()));
    bool InBank = Bank != StringRef::npos && Number < BankSize;
    if (InBank || (isNumbered(Rest) && Number < NumSparcRegs)) {
      Reg R = InBank ? Bank * BankSize + Number : Number;
      if (R == 0)
        return createStringError(quote(Name) +
                                 " is the constant zero and has no edges");
      return R;
    }
  }
  return createStringError("expected a register such as r8 or %o0, found " +
                           quote(Name));
}

namespace {

class LineParser {
public:
  LineParser(StringRef Line, StringRef FileName, unsigned Number)
      : Line(Line), Rest(Line), FileName(FileName) {
    Result.Line = Number;
  }

  Expected<TextGraph> parse();

private:
  Error parseChain();
  Expected<Reg> parseOperand();
  bool consumeArrow();
  Error addEdge(Edge E, StringRef At);
  Error errorAt(StringRef At, const Twine &Message) const;

  StringRef Line;
  StringRef Rest;
  StringRef FileName;
  TextGraph Result;
  DenseMap<uint64_t, Reg> SourceOf;
};

} // namespace

Error LineParser::errorAt(StringRef At, const Twine &Message) const {
  return createStringError(FileName + ":" + Twine(Result.Line) + ":" +
                           Twine(At.data() - Line.data() + 1) + ": " + Message);
}

bool LineParser::consumeArrow() {
  Rest = Rest.ltrim();
  bool Found = Rest.consume_front("->") || Rest.consume_front("\u2192");
  Rest = Rest.ltrim();
  return Found;
}

Expected<Reg> LineParser::parseOperand() {
  if (Rest.empty())
    return errorAt(Rest, "expected a register after '->'");
  StringRef Name =
      Rest.take_while([](char C) { return isAlnum(C) || C == '%'; });
  if (Name.empty())
    Name = Rest.take_until(isSpace);
  Expected<Reg> R = parseRegister(Name);
  if (!R)
    return errorAt(Rest, toString(R.takeError()));
  if (!isNumbered(Name))
    Result.Names = Naming::Sparc;
  Rest = Rest.drop_front(Name.size());
  return R;
}

Error LineParser::addEdge(Edge E, StringRef At) {
  if (Result.Edges.size() == MaxTextEdges)
    return errorAt(At, "a graph may have at most " + Twine(MaxTextEdges) +
                           " edges");
  auto [Earlier, IsNew] = SourceOf.try_emplace(E.To, E.From);
  if (!IsNew)
    return errorAt(At, formatRegister(E.To, Result.Names) +
                           " already receives the value of " +
                           formatRegister(Earlier->second, Result.Names));
  Result.Edges.push_back(E);
  return Error::success();
}

/// Reads a->b, a->b->c and so on.
Error LineParser::parseChain() {
  Edge E{};
  if (Error Err = parseOperand().moveInto(E.From))
    return Err;
  if (!consumeArrow())
    return errorAt(Rest, "expected '->' after " +
                             formatRegister(E.From, Result.Names));
  do {
    StringRef At = Rest;
    if (Error Err = parseOperand().moveInto(E.To))
      return Err;
    if (Error Err = addEdge(E, At))
      return Err;
    E.From = E.To;
  } while (consumeArrow());
  return Error::success();
}

Expected<TextGraph> LineParser::parse() {
  while (!(Rest = Rest.ltrim(" \t\v\f,;")).empty())
    if (Error Err = parseChain())
      return Err;
  return std::move(Result);
}

Expected<TextGraph> notation::parseGraph(StringRef Line, StringRef FileName,
                                         unsigned Number) {
  if (hasUTF16ByteOrderMark(ArrayRef(Line.data(), Line.size())))
    return createStringError(FileName + ":" + Twine(Number) +
                             ":1: the text is UTF-16; save it as UTF-8");
  Line.consume_front("\xEF\xBB\xBF");
  return LineParser(Line.split('#').first, FileName, Number).parse();
}

Expected<std::vector<TextGraph>> notation::parseGraphs(StringRef Text,
                                                       StringRef FileName) {
  std::vector<TextGraph> Graphs;
  if (Error Err =
          InputFile(FileName, Text)
              .forEachLine([&](StringRef Line, unsigned Number) -> Error {
                Expected<TextGraph> G = parseGraph(Line, FileName, Number);
                if (G && !G->Edges.empty())
                  Graphs.push_back(std::move(*G));
                return G.takeError();
              }))
    return Err;
  return Graphs;
}

std::string notation::formatRegister(Reg R, Naming Names) {
  if (Names == Naming::Numbers || R == 0 || R >= NumSparcRegs)
    return "r" + utostr(R);
  if (R == StackPointer)
    return "%sp";
  if (R == FramePointer)
    return "%fp";
  return std::string{'%', Banks[R / BankSize]} + utostr(R % BankSize);
}

std::string notation::formatGraph(ArrayRef<Edge> G, Naming Names) {
  std::string Result;
  raw_string_ostream OS(Result);
  ListSeparator Space(" ");
  for (Edge E : G)
    OS << Space << formatRegister(E.From, Names) << "->"
       << formatRegister(E.To, Names);
  return Result;
}

StringRef notation::mnemonic(Opcode Op) {
  switch (Op) {
  case Opcode::Permi5:
    return "permi5";
  case Opcode::Permi23:
    return "permi23";
  case Opcode::Mov:
    return "mov";
  case Opcode::Xor:
    return "xor";
  case Opcode::Permute:
    return "permute";
  }
  llvm_unreachable("unknown opcode");
}

static std::string formatRegisters(ArrayRef<Reg> Regs, Naming Names) {
  std::string Result;
  for (Reg R : Regs)
    Result += (Result.empty() ? "" : ", ") + formatRegister(R, Names);
  return Result;
}

std::string notation::formatInstruction(const Instruction &I, Naming Names) {
  SmallVector<std::string, 2> Operands;
  if (I.Op == Opcode::Permute) {
    for (ArrayRef<Reg> Cycle : I.cycles())
      Operands.push_back("(" + formatRegisters(Cycle, Names) + ")");
  } else {
    Operands.push_back(formatRegisters(I.Regs, Names));
  }
  if (I.Op == Opcode::Xor)
    Operands.push_back(formatRegister(I.Regs.back(), Names));
  return mnemonic(I.Op).str() + " " + join(Operands, ", ");
}

std::string notation::formatLength(const Solution &S, Lowering How) {
  std::string Text = formatCount(S.Instructions.size(), "instruction");
  if (How == Lowering::Optimal && !S.isProvedShortest())
    Text += ", not proved shortest (at least " + utostr(S.LowerBound) + ")";
  return Text;
}

std::string notation::formatCount(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}
