//===- sender.h - Writes objects back, or serialises them -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk keeps its own stack, so depth costs no frames. Each object that a
// pointer can lead to gets a number, by which a later pointer names it.
//
// A pointer to an anchor waits until all else is done, for its target may turn
// up inside another object. If that object turns up later still, the walk has
// taken a part for a whole. It then starts again, from the outermost objects.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_SENDER_H
#define PERM_TILES_SENDER_H

#include <tiles/receiver.h>

namespace tiles::detail {

template <Way How, class A> class Sender {
public:
  using Anchors = A;

  Sender(Writer &Out, unsigned Tile)
      : Out(Out), WriteBack(PERM_CACHE_WRITE_BACK, Tile) {}

  template <class... Ts> void send(const Ts &...Roots) {
    sendAfterOutermost(Roots...);
    if constexpr (A::Count != 0)
      if (IsMistaken) {
        keepOutermost();
        for (Table &T : Tables)
          T.clear();
        Out.clear();
        Count = Hint = 0;
        IsRecording = false;
        sendAfterOutermost(Roots...);
      }
  }

  /// Deletes each object that a pointer leads to, and that lies in no other.
  template <class T> void destroy(T *const &Root) {
    sendAfterOutermost(Root);
    keepOutermost();
    for (Whole W : Wholes)
      reinterpret_cast<void (*)(char *)>(W.Of->Act)(W.Object);
  }

  // For walk.
  template <class T> void anchor(char *Object) {
    uint32_t &Known = Tables[A::template numberOf<T>()][Object];
    uint32_t Number = nextNumber();
    IsMistaken |= Known && !(Known & Embedded);
    Known = (Known ? Known : Number) | Embedded;
  }

  template <class T> void pointer(Address &Link) {
    if constexpr (A::template numberOf<T>() != 0)
      Deferred.push({follow<T>, Link, uintptr_t(&Link) + ToCopy});
    else
      follow<T>(*this, Link, uintptr_t(&Link) + ToCopy);
  }

  template <class T> void unique(Address &Link) {
    block<T, true, true>(Link, sizeof(T));
  }

  template <class T> void vector(VectorWords &V) {
    if (V.End != V.Begin)
      block<T, false, true>(V.Begin, V.End - V.Begin);
  }

  void bits(BitsWords &V) {
    if (V.Bits)
      block<char, false, true>(V.Begin, V.bytes());
  }

  template <class String> void string(String &Text) {
    if (!Text.empty())
      block<char, false, true>(reinterpret_cast<char *>(Text.data()),
                               Text.size() * sizeof Text[0]);
  }

private:
  static constexpr bool Serialises =
      How == Way::Messages || How == Way::SharedBuffer;
  static constexpr uint32_t Embedded = 1U << 31;
  /// On chip, flat data of this size is sent from where it is.
  static constexpr size_t LeastReferred = 512;

  struct Step {
    void (*Take)(Sender &, char *Object, uintptr_t BytesOrLink);
    char *Object;
    uintptr_t BytesOrLink;
  };
  struct Type {
    size_t Anchor;
    void (*Begin)(Sender &, char *);
    /// Makes one on the receiver; in a survey, deletes one.
    void (*Act)();
  };
  /// An object that the walk took to lie in no other.
  struct Whole {
    char *Object;
    const Type *Of;
  };

  template <class T> static void remove(char *Object) {
    delete reinterpret_cast<T *>(Object);
  }
  template <class T> static void begin(Sender &S, char *Object) {
    S.Tables[A::template numberOf<T>()][Object] = S.nextNumber();
    S.block<T, true, false>(Object, sizeof(T));
  }
  template <class T> static constexpr auto actOn() {
    if constexpr (How == Way::Survey)
      return remove<T>;
    else
      return Receiver<How, A>::template make<T>;
  }

  template <class... Ts> void sendAfterOutermost(const Ts &...Roots) {
    if constexpr (A::Count != 0 && How != Way::Survey) {
      Out.word(Wholes.end() - Wholes.begin());
      Out.word(0);
      for (Whole W : Wholes) {
        Out.word(uintptr_t(W.Of->Act));
        Out.word(uintptr_t(W.Object));
      }
      for (Whole W : Wholes)
        W.Of->Begin(*this, W.Object);
    }
    if constexpr (How == Way::Clone)
      (Out.word(uintptr_t(std::addressof(Roots))), ...);
    (block<Ts, true, true>((char *)std::addressof(Roots), sizeof(Ts)), ...);
    while (!Work.empty() || (A::Count && !Deferred.empty())) {
      Step S = A::Count && Work.empty() ? Deferred.pop() : Work.pop();
      S.Take(*this, S.Object, S.BytesOrLink);
    }
    if (How == Way::Clone && Hint)
      Out.word(Hint);
  }

  void keepOutermost() {
    Whole *Kept = Wholes.begin();
    for (Whole W : Wholes)
      if (!W.Of->Anchor || !(Tables[W.Of->Anchor][W.Object] & Embedded))
        *Kept++ = W;
    Wholes.cut(Kept);
  }

  uint32_t nextNumber() {
    if (++Count == OneNew)
      fail("one transfer has more than 16,777,215 objects");
    return Count;
  }

  /// \p Link is the pointer's place in the stream, if the way serialises.
  template <class T>
  static void follow(Sender &S, char *Object, uintptr_t Link) {
    constexpr size_t Anchor = A::template numberOf<T>();
    uint32_t &Known = S.Tables[Anchor][Object];
    if (uint32_t Number = Known & ~Embedded) {
      if constexpr (Serialises)
        *reinterpret_cast<Address *>(Link) = reinterpret_cast<char *>(Number);
      else if constexpr (How == Way::Clone)
        S.Out.word(std::exchange(S.Hint, 0) | Number);
      return;
    }
    if (uintptr_t(Object) - PERM_RAM_BASE >= This.PartitionBytes)
      fail("a pointer to be sent does not point into this tile's memory");
    Known = S.nextNumber();
    if constexpr (How == Way::Clone)
      if ((S.Hint += OneNew) == -OneNew)
        S.Out.word(std::exchange(S.Hint, 0));
    if constexpr (A::Count != 0 || How == Way::Survey) {
      static const Type Of = {Anchor, begin<T>,
                              reinterpret_cast<void (*)()>(actOn<T>())};
      if (S.IsRecording)
        S.Wholes.push({Object, &Of});
    }
    S.block<T, true, false>(Object, sizeof(T));
  }

  template <class T, bool IsOne, bool IsEmbedded>
  void block(char *Object, size_t Bytes) {
    if constexpr (needsWalk<A, T>())
      Work.push({expand<T, IsOne, IsEmbedded>, Object, Bytes});
    else if (How == Way::Messages && Bytes >= LeastReferred)
      Out.refer(Object, Bytes);
    else
      emit<T, IsOne>(Object, Bytes);
  }

  /// Returns the copy, if there is one.
  template <class T, bool IsOne> char *emit(char *Object, size_t Bytes) {
    if constexpr (How == Way::Clone)
      WriteBack(Object, IsOne ? sizeof(T) : Bytes);
    if constexpr (!Serialises)
      return Object;
    char *Copy = Out.reserve(padded(IsOne ? sizeof(T) : Bytes));
    if constexpr (IsOne)
      copyFixed<sizeof(T)>(
          static_cast<char *>(__builtin_assume_aligned(Copy, 8)), Object);
    else
      copyBytes(Copy, Object, Bytes);
    return Copy;
  }

  template <class T, bool IsOne, bool IsEmbedded>
  static void expand(Sender &S, char *Object, uintptr_t Bytes) {
    char *Copy = S.emit<T, IsOne>(Object, Bytes);
    if constexpr (Serialises)
      S.ToCopy = uintptr_t(Copy) - uintptr_t(Object);
    if constexpr (IsOne)
      walk<T, IsEmbedded>(S, Object);
    else
      for (char *End = Object + Bytes; Object != End; Object += sizeof(T))
        walk<T, true>(S, Object);
  }

  Writer &Out;
  CacheOperation WriteBack;
  /// From the object that is being walked to its copy in the stream.
  uintptr_t ToCopy = 0;
  uint32_t Count = 0, Hint = 0;
  bool IsMistaken = false, IsRecording = true;
  Stack<Step> Work, Deferred;
  Stack<Whole> Wholes;
  /// One for each anchor, since an object and its first part share an address.
  Table Tables[1 + A::Count];
};

} // namespace tiles::detail

#endif
