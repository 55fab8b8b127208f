//===- Replay.cpp - Run a fuzz target without libFuzzer -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// usage: fuzz-TARGET FOLDER
//
// Runs each file of the folder as it is, then damaged in seeded ways.

#include "Fuzz.h"
#include "Notation/InputFile.h"
#include "llvm/Support/FileSystem.h"
#include <random>

using namespace llvm;
using namespace perm;

static constexpr unsigned MutantsPerFile = 1000;

/// Flips bits, copies bytes about, and now and then cuts the end off.
static std::string mutate(std::string Bytes, std::mt19937 &Random) {
  for (unsigned Changes = 1 + Random() % 8; Changes != 0; --Changes) {
    char Other = Bytes[Random() % Bytes.size()];
    char &Byte = Bytes[Random() % Bytes.size()];
    Byte = Changes % 2 ? Other : static_cast<char>(Byte ^ 1 << Random() % 8);
  }
  if (Random() % 8 == 0)
    Bytes.resize(Random() % Bytes.size());
  return Bytes;
}

int main(int Argc, char **Argv) {
  expect(Argc == 2, "the one argument is a folder");
  unsigned Replayed = 0;
  std::error_code EC;
  for (sys::fs::directory_iterator File(Argv[1], EC), End; !EC && File != End;
       File.increment(EC), ++Replayed) {
    errs() << File->path() << '\n';
    std::string Bytes =
        ExitOnError("error: ")(notation::readInputFile(File->path()));
    fuzzOne(Bytes);
    std::mt19937 Random(1);
    for (unsigned I = 0; I != MutantsPerFile && !Bytes.empty(); ++I)
      fuzzOne(mutate(Bytes, Random));
  }
  expect(!EC && Replayed != 0, "the folder has inputs to replay");
  return 0;
}
