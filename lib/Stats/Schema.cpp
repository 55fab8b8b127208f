//===- Schema.cpp - Writes the records of -mperm-stats --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Schema.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace perm;
using namespace perm::stats;

namespace {

class Writer {
public:
  explicit Writer(raw_ostream &OS) : J(OS) {}

  template <typename T> void required(StringRef Key, const T &Field) {
    J.attributeBegin(Key);
    write(Field);
    J.attributeEnd();
  }
  template <typename T> void optional(StringRef Key, const T &Field) {
    required(Key, Field);
  }

  template <typename Record> void write(const Record &R) {
    J.object([&] { Record::fields(R, *this); });
  }

private:
  void write(bool Value) { J.value(Value); }
  void write(Count Value) { J.value(Value); }
  void write(double Value) { J.value(Value); }

  /// JSON is UTF-8, and the names of files and symbols need not be.
  void write(const std::string &Bytes) {
    J.value(json::isUTF8(Bytes) ? Bytes : json::fixUTF8(Bytes));
  }

  void write(const NamedEdge &E) { J.value(json::Array(E)); }

  template <typename T> void write(const std::optional<T> &Value) {
    if (Value)
      write(*Value);
    else
      J.value(nullptr);
  }

  template <typename T> void write(const std::vector<T> &Values) {
    J.array([&] {
      for (const T &Value : Values)
        write(Value);
    });
  }

  json::OStream J;
};

} // namespace

void stats::writeRecord(raw_ostream &OS, const FunctionRecord &F) {
  Writer(OS).write(F);
  OS << '\n';
}
