//===- RangeController.h - Cache operations on ranges -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A core's range buffers form a queue. The controller offers the caches one
// line of the oldest range after another, and an access of the core waits only
// while its own line is still to come. With two lines that take two cycles:
//
//   cycle        0       1      2      3      4      5
//   core         submit  load from the second line . done
//   controller           first  done   second done
//
// rtl/range/range_controller.sv is the same in SystemVerilog.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_RANGECONTROLLER_H
#define PERM_TILES_RANGECONTROLLER_H

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

namespace perm::model {

/// It is lazy: each call first does what has begun before \p Now, and a call
/// that must wait works ahead, and returns the cycle in which the wait ends.
class RangeController {
public:
  struct Range {
    /// The numbers of the next line and of the last.
    uint32_t Line, Last;
    /// What to do, and who asked. The controller only passes them on.
    uint32_t Operation, PC;
    bool HasBegun = false;
  };
  /// Operates on the range's next line from cycle \p Start on. Returns the last
  /// cycle that this takes.
  using Cache = std::function<uint64_t(const Range &, uint64_t Start)>;

  RangeController(unsigned Buffers, Cache Perform)
      : Buffers(Buffers), Perform(std::move(Perform)) {}

  bool isIdle() const { return Queue.empty(); }

  void advance(uint64_t Now) {
    while (!isIdle() && Start < Now && lineEnd() < Now)
      finishLine();
  }

  /// Returns the cycle in which a buffer takes \p R.
  uint64_t submit(const Range &R, uint64_t Now) {
    Now = waitWhile(Now, [&] { return Queue.size() == Buffers; });
    if (isIdle())
      Start = Now + 1;
    Queue.push_back(R);
    return Now;
  }

  /// Returns the cycle in which an access to \p Line may go on.
  uint64_t admit(uint32_t Line, uint64_t Now) {
    return waitWhile(Now, [&] {
      return std::any_of(Queue.begin(), Queue.end(), [&](const Range &R) {
        return R.Line <= Line && Line <= R.Last;
      });
    });
  }

  /// Returns the first cycle in which all buffers are empty.
  uint64_t drain(uint64_t Now) {
    return waitWhile(Now, [&] { return !isIdle(); });
  }

private:
  template <class Fn> uint64_t waitWhile(uint64_t Now, Fn MustWait) {
    advance(Now);
    while (MustWait()) {
      finishLine();
      Now = std::max(Now, Start);
    }
    return Now;
  }

  uint64_t lineEnd() {
    if (!End)
      End = Perform(Queue.front(), Start);
    return *End;
  }

  void finishLine() {
    Start = lineEnd() + 1;
    End.reset();
    Range &R = Queue.front();
    R.HasBegun = true;
    if (R.Line++ == R.Last)
      Queue.pop_front();
  }

  unsigned Buffers;
  Cache Perform;
  std::deque<Range> Queue;
  /// The first cycle of the next line and, once it has begun, the last.
  uint64_t Start = 0;
  std::optional<uint64_t> End;
};

} // namespace perm::model

#endif
