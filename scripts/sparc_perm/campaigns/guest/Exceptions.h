// What the programs of the campaign "exceptions" share. -*- C++ -*-
// They print every event, and must print the same on the host.
#ifndef EXCEPTIONS_H
#define EXCEPTIONS_H

#include <alloca.h>
#include <stdint.h>
#include <stdio.h>

using Word = uint32_t;
using Wide = uint64_t;

/// The calls that may still be made, which bounds a run.
inline int Fuel;

[[gnu::noinline]] inline void note(Word Place, Word Value) {
  printf("%x %x\n", Place, Value);
}

/// A handler must have the one that its try block had. The host's may not: it
/// can leave the arguments of a call that throws on its stack.
[[gnu::noinline]] inline void *stackPointer() {
#ifdef __sparc__
  return __builtin_frame_address(0);
#else
  return nullptr;
#endif
}

/// Its destructor shows the value that a variable has by then.
template <typename T> struct Guard {
  Word Place;
  const T &Variable;
  ~Guard() { note(Place, Word(Variable)); }
};

struct Record {
  Word Parts[3];
  Record(Word Value) : Parts{Value, Value * 3, ~Value} {}
  explicit operator Word() const { return Parts[0] + Parts[1] * Parts[2]; }
};

struct Base {
  Word Code;
  Base(Word Code) : Code(Code) {}
  virtual ~Base() { note(0xdead, Code); }
  explicit operator Word() const { return Code; }
};
struct Other {
  Word Filler = 5;
  virtual ~Other() = default;
};
/// A handler of Base has to adjust the pointer.
struct Derived : Other, Base {
  using Base::Base;
};

#endif
