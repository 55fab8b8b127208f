//===- LoadOption.cpp - llc's -load ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It replaces LLVM's option, which goes on without a plug-in that it cannot
// load, and so would give the figures of another experiment.
//
//===----------------------------------------------------------------------===//

#include "Plugins/Load.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static void loadOrExit(const std::string &Given) {
  std::string Path = Given;
  if (Error E = perm::sparc::loadPlugin(Path)) {
    WithColor::error(errs(), "llc") << toString(std::move(E)) << '\n';
    exit(1);
  }
}

// A plug-in's own options may follow, so it is loaded during the parsing.
static cl::list<std::string>
    Load("load", cl::value_desc("file"), cl::desc("Load a plug-in"),
         cl::cb<void, const std::string &>(loadOrExit));
