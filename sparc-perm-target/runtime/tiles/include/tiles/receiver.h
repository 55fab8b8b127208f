//===- receiver.h - Builds the copy of a sender's objects -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It takes each step that the sender took, in the same order, and so gives each
// object the same number. It copies an object's bytes, and then mends the links
// in the copy, which still hold the sender's addresses.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_RECEIVER_H
#define PERM_TILES_RECEIVER_H

#include <tiles/stream.h>
#include <tiles/types.h>

namespace tiles::detail {

/// A word of a cloning's stream says, from this bit up, how many pointers lead
/// to new objects, and below it which old object the one after them leads to.
constexpr uint32_t OneNew = 1 << 24;

template <Way How, class A> class Receiver {
public:
  using Anchors = A;

  Receiver(unsigned Tile, uint32_t Place) : In(How, Tile, Place) {}

  /// Makes a T at each of \p Places.
  template <class... Ts, class... Ps> void receive(Ps... Places) {
    if constexpr (A::Count != 0)
      receiveOutermost();
    (block<Ts, true, true>(Places, How == Way::Clone ? address() : nullptr,
                           sizeof(Ts)),
     ...);
    while (!Work.empty() || (A::Count && !Deferred.empty())) {
      Step S = A::Count && Work.empty() ? Deferred.pop() : Work.pop();
      S.Take(*this, S.To, S.From, S.Bytes);
    }
  }

  /// Makes an object that a pointer leads to, and that lies in no other.
  template <class T> static char *make(Receiver &R, const char *From) {
    char *To = allocate<T>(sizeof(T));
    R.Objects.push(To);
    R.block<T, true, false>(To, From, sizeof(T));
    return To;
  }

  // For walk.
  template <class T> void anchor(char *Object) { Objects.push(Object); }

  template <class T> void pointer(Address &Link) {
    if constexpr (A::template numberOf<T>() != 0)
      Deferred.push({follow<T>, reinterpret_cast<char *>(&Link), nullptr, 0});
    else
      follow<T>(*this, reinterpret_cast<char *>(&Link), nullptr, 0);
  }

  template <class T> void unique(Address &Link) {
    const char *From = Link;
    block<T, true, true>(Link = allocate<T>(sizeof(T)), From, sizeof(T));
  }

  template <class T> void vector(VectorWords &V) {
    const char *From = V.Begin;
    size_t Bytes = V.End - V.Begin;
    char *To = Bytes ? allocate<T>(Bytes) : nullptr;
    V = {To, To + Bytes, To + Bytes};
    if (Bytes)
      block<T, false, true>(To, From, Bytes);
  }

  void bits(BitsWords &V) {
    const char *From = V.Begin;
    size_t Bytes = V.bytes();
    V = {Bytes ? allocate<size_t>(Bytes) : nullptr, V.Bits, Bytes / 4};
    if (Bytes)
      block<char, false, true>(V.Begin, From, Bytes);
  }

  template <class String> void string(String &Text) {
    const char *From = reinterpret_cast<const char *>(Text.data());
    size_t Length = Text.size();
    (new (&Text) String)->__resize_default_init(Length);
    if (Length)
      block<char, false, true>(reinterpret_cast<char *>(Text.data()), From,
                               Length * sizeof Text[0]);
  }

private:
  struct Step {
    void (*Take)(Receiver &, char *To, const char *From, size_t Bytes);
    char *To;
    const char *From;
    size_t Bytes;
  };

  template <class T> static char *allocate(size_t Bytes) {
    if constexpr (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      return static_cast<char *>(
          ::operator new(Bytes, std::align_val_t(alignof(T))));
    else
      return static_cast<char *>(::operator new(Bytes));
  }

  const char *address() { return reinterpret_cast<const char *>(In.word()); }

  void receiveOutermost() {
    using Maker = char *(*)(Receiver &, const char *);
    Stack<std::pair<Maker, const char *>> Later;
    uint32_t Count = In.word();
    for (In.word(); Count; --Count) {
      auto Make = reinterpret_cast<Maker>(In.word());
      Later.push({Make, address()});
    }
    for (auto [Make, From] : Later)
      Make(*this, From);
  }

  template <class T>
  static void follow(Receiver &R, char *Place, const char *, size_t) {
    Address &Link = *reinterpret_cast<Address *>(Place);
    uint32_t Old = R.oldNumber(Link);
    Link = Old ? R.Objects.begin()[Old - 1] : make<T>(R, Link);
  }

  /// 0 if \p Link leads to a new object.
  uint32_t oldNumber(const char *Link) {
    if constexpr (How != Way::Clone)
      return uintptr_t(Link) < OneNew ? uintptr_t(Link) : 0;
    uint32_t Word = Hint ? Hint : In.word();
    Hint = Word >= OneNew ? Word - OneNew : 0;
    return Word >= OneNew ? 0 : Word;
  }

  /// Invalidates at once, so that the range controller works meanwhile.
  template <class T, bool IsOne, bool IsEmbedded>
  void block(char *To, const char *From, size_t Bytes) {
    if constexpr (How == Way::Clone)
      In.Invalidate(From += In.Offset, Bytes);
    if constexpr (needsWalk<A, T>())
      Work.push({fill<T, IsOne, IsEmbedded>, To, From, Bytes});
    else
      fill<T, IsOne, IsEmbedded>(*this, To, From, Bytes);
  }

  template <class T, bool IsOne, bool IsEmbedded>
  static void fill(Receiver &R, char *To, const char *From, size_t Bytes) {
    if constexpr (How == Way::Clone && IsOne)
      copyFixed<sizeof(T)>(To, From);
    else if constexpr (How == Way::Clone)
      copyBytes(To, From, Bytes);
    else if constexpr (IsOne)
      R.In.template read<sizeof(T)>(To);
    else
      R.In.read(To, Bytes);

    if constexpr (IsOne)
      walk<T, IsEmbedded>(R, To);
    else if constexpr (needsWalk<A, T>())
      for (char *End = To + Bytes; To != End; To += sizeof(T))
        walk<T, true>(R, To);
  }

  Reader In;
  uint32_t Hint = 0;
  Stack<Step> Work, Deferred;
  Stack<char *> Objects;
};

} // namespace tiles::detail

#endif
