//===- Tool.cpp - What perm-shuffle and perm-stats share ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Tool.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <cstdlib>

using namespace llvm;
using namespace perm;

static StringRef ToolName;

raw_ostream &notation::diagnostic(StringRef Kind) {
  return errs() << ToolName << ": " << Kind << ": ";
}

void notation::fail(const Twine &Message) {
  diagnostic("error") << Message << '\n';
  std::exit(1);
}

/// Runs no exit handlers, since it may be called from one.
static void failOnOutputError(std::error_code EC) {
  if (!EC)
    return;
  notation::diagnostic("error")
      << "cannot write standard output: " << EC.message() << '\n';
  std::_Exit(1);
}

void notation::checkStandardOutput() { failOnOutputError(outs().error()); }

void notation::startTool(StringLiteral Name, int Argc, char **Argv,
                         cl::OptionCategory &Options, StringRef Overview) {
  ToolName = Name;
  // A write past `ulimit -f` is then an error, where LLVM would report a crash.
  std::signal(SIGXFSZ, SIG_IGN);
  // If standard output were closed, the next file to be opened would become it.
  sys::fs::file_status Status;
  failOnOutputError(sys::fs::status(sys::fs::getStdoutHandle(), Status));

  // A stream that exists by now outlives the handler.
  outs().flush();
  errs().flush();
  std::atexit([] {
    outs().flush();
    checkStandardOutput();
  });

  cl::HideUnrelatedOptions(Options);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << ToolName << " " PERM_VERSION "\n"; });
  cl::ParseCommandLineOptions(Argc, Argv, Overview);
}
