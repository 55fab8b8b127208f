//===- Input.cpp - JSON input that is checked -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Input.h"
#include "Stats/Schema.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace perm;

/// LLVM's parser recurses without a limit.
static constexpr int MaxNesting = 64;

static bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxNesting; ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxNesting;
}

Expected<json::Value> stats::parseVersionedObject(StringRef Text) {
  if (hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size())))
    return createStringError("the text is UTF-16; save it as UTF-8");
  Text.consume_front("\xEF\xBB\xBF");
  if (!Text.ltrim().starts_with("{"))
    return createStringError("expected a JSON object, which starts with '{'");
  if (nestsTooDeeply(Text))
    return createStringError("JSON nested more than " + Twine(MaxNesting) +
                             " deep");
  Expected<json::Value> V = json::parse(Text);
  if (!V)
    return createStringError("not a complete JSON object: " +
                             toString(V.takeError()));

  std::optional<double> Version = V->getAsObject()->getNumber("version");
  if (!Version)
    return createStringError("expected a number in the field \"version\"");
  if (*Version != FormatVersion)
    return createStringError(
        std::errc::invalid_argument,
        "version %g is unknown; this program reads version %d", *Version,
        FormatVersion);
  return V;
}
