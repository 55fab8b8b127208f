//===- call.h - The two ends of a call to another tile ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A request is a message of four words: the code that serves it, the function,
// the place of the arguments' stream, and the caller's record. The reply is a
// signal with a small result, or with the place of the result's stream.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_CALL_H
#define PERM_TILES_CALL_H

#include <tiles/sender.h>
#include <tuple>

namespace tiles {
void wait_all();
} // namespace tiles

namespace tiles::detail {

struct Call {
  /// The other tile has its copy of the arguments; the function has returned.
  Signal Taken, Done;
  Writer Stream;
  /// Among its thread's asynchronous calls.
  Call *Next = nullptr;
};

struct Request {
  unsigned Tile;
  tile_message Message;

  /// An address on the caller's tile.
  Call *call() const { return reinterpret_cast<Call *>(Message.D); }
};

/// Ends the run unless \p Tile exists.
void checkTile(int Tile);
/// A record that wait_all will wait for.
Call &addAsynchronousCall();

/// Room for an object that a Receiver makes.
template <class T> struct Received {
  static_assert(sizeof(T) <= 32 << 10, "an argument or a result lies on the "
                                       "stack; put this much in a std::vector");
  Received() {} // NOLINT(modernize-use-equals-default): that might clear Bytes.
  Received(const Received &) = delete;
  Received &operator=(const Received &) = delete;
  ~Received() { get().~T(); }
  T &get() { return *std::launder(reinterpret_cast<T *>(Bytes)); }

  alignas(8) alignas(T) char Bytes[sizeof(T)];
};

template <class T> using Value = std::remove_cv_t<std::remove_reference_t<T>>;

template <Way How, class... Ts>
void transmit(Writer &Stream, unsigned Tile, tile_message Message,
              const Ts &...Objects) noexcept {
  if constexpr (sizeof...(Ts) == 0) {
    send(Tile, Message);
  } else if constexpr (AnchorsOf<Ts...>::IsValid) {
    Sender<How, AnchorsOf<Ts...>>(Stream, Tile).send(Objects...);
    Stream.deliver(How, Tile, Message);
  }
}

template <Way How, class... Ts>
__attribute__((noinline)) void accept(unsigned Tile, uint32_t Place,
                                      Received<Ts> &...Rooms) noexcept {
  if constexpr (sizeof...(Ts) == 0)
    return;
  else if constexpr (AnchorsOf<Ts...>::IsValid)
    Receiver<How, AnchorsOf<Ts...>>(Tile, Place)
        .template receive<Ts...>(Rooms.Bytes...);
}

template <class T> constexpr bool fitsInSignal() {
  if constexpr (AnchorsOf<T>::IsValid)
    return sizeof(T) <= sizeof(Signal::Words) && !needsWalk<AnchorsOf<T>, T>();
  else
    return false;
}

template <Way How, class T> void reply(const Request &Q, const T &Result) {
  tile_message Message = signalFor(&Q.call()->Done);
  if constexpr (fitsInSignal<T>()) {
    uint32_t Words[2] = {};
    __builtin_memcpy(Words, static_cast<const void *>(std::addressof(Result)),
                     sizeof(T));
    send(Q.Tile, signalFor(&Q.call()->Done, Words[0], Words[1]));
  } else {
    Signal Taken;
    Writer Stream;
    Message.D = uintptr_t(&Taken);
    transmit<How>(Stream, Q.Tile, Message, Result);
    if constexpr (How != Way::Messages)
      Taken.await();
  }
}

template <Way How, class T> T takeReply(unsigned Tile, const Signal &Done) {
  Received<T> Result;
  if constexpr (fitsInSignal<T>()) {
    __builtin_memcpy(Result.Bytes, Done.Words, sizeof(T));
  } else {
    accept<How>(Tile, Done.Words[0], Result);
    if constexpr (How != Way::Messages)
      send(Tile, signalFor(reinterpret_cast<Signal *>(Done.Words[1])));
  }
  return std::move(Result.get());
}

template <Way How, bool Waits, class R, class... Ps> struct Remote {
  static_assert(((!std::is_lvalue_reference_v<Ps> ||
                  std::is_const_v<std::remove_reference_t<Ps>>) &&
                 ...),
                "the function gets copies, so a change through a reference "
                "would be lost; take a value or a const reference");
  /// A clone is made from the caller's own objects, which must stay as they
  /// are.
  static constexpr bool Acknowledges =
      !Waits && How == Way::Clone && sizeof...(Ps) != 0;

  static void serve(const Request &Q) noexcept {
    std::tuple<Received<Value<Ps>>...> Arguments;
    std::apply([&](auto &...Rooms) { serveIn(Q, Rooms...); }, Arguments);
  }

  static void serveIn(const Request &Q, Received<Value<Ps>> &...Rooms) {
    accept<How>(Q.Tile, Q.Message.C, Rooms...);
    if constexpr (Acknowledges)
      send(Q.Tile, signalFor(&Q.call()->Taken));
    auto *Function = reinterpret_cast<R (*)(Ps...)>(Q.Message.B);
    if constexpr (std::is_void_v<R>) {
      Function(static_cast<Ps &&>(Rooms.get())...);
      wait_all();
      send(Q.Tile, signalFor(&Q.call()->Done));
    } else {
      auto &&Result = Function(static_cast<Ps &&>(Rooms.get())...);
      wait_all();
      reply<How, Value<R>>(Q, Result);
    }
  }

  static void request(Call &C, int Tile, R (*Function)(Ps...),
                      const Value<Ps> &...Arguments) {
    checkTile(Tile);
    transmit<How>(C.Stream, Tile,
                  {uintptr_t(&serve), uintptr_t(Function), 0, uintptr_t(&C)},
                  Arguments...);
    if constexpr (Acknowledges)
      C.Taken.await();
    if constexpr (!Waits && How != Way::SharedBuffer)
      C.Stream.clear();
  }
};

template <Way How, bool Waits, class R, class... Ps>
Remote<How, Waits, R, Ps...> remoteOf(R (*)(Ps...));
template <class R, class... Ps> Value<R> resultOf(R (*)(Ps...));

template <class F, class = void> constexpr bool IsFunction = false;
template <class F>
constexpr bool
    IsFunction<F, std::void_t<decltype(resultOf(+std::declval<F>()))>> = true;

} // namespace tiles::detail

#endif
