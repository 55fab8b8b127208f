//===- types.h - What the compiler says of each type ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_TYPES_H
#define PERM_TILES_TYPES_H

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

/// The compiler gives each instance a member Answer, which
/// sparc-perm-target/Tiles/Plugin.cpp describes.
namespace tiles_compiler {
#ifdef __clang_analyzer__ // Tools that only parse have no plug-in.
struct Unanswered {
  using Answer = void();
};
#else
struct Unanswered {};
#endif
template <class T> struct Layout : Unanswered {};
template <class... Roots> struct Closure : Unanswered {};
} // namespace tiles_compiler

namespace tiles::detail {

template <class... Ts> struct List {};
template <size_t At, class T> struct Part {
  static constexpr size_t Offset = At;
  using Type = T;
};

template <class Answer, class... Done> struct ToParts {
  using Type = List<Done...>;
};
template <size_t N, class T, class... Rest, class... Done>
struct ToParts<void(char (*)[N], T *, Rest...), Done...>
    : ToParts<void(Rest...), Done..., Part<N - 1, T>> {};

/// The bases and fields of a class, and nothing for any other type.
template <class T>
using PartsOf =
    typename ToParts<typename tiles_compiler::Layout<T>::Answer>::Type;

/// The types that pointers point to, and that also occur inside other objects.
/// A pointer to one must not be followed before its surroundings are known.
template <class Answer> struct Anchors {
  static constexpr bool IsValid = false;
};
template <class... Ts> struct Anchors<void(Ts *...)> {
  static constexpr bool IsValid = true;
  static constexpr size_t Count = sizeof...(Ts);
  /// From 1, or 0 for a type that is none.
  template <class T> static constexpr size_t numberOf() {
    size_t Number = 0;
    return ((++Number, std::is_same_v<T, Ts>) || ...) ? Number : 0;
  }
};
template <class... Roots>
using AnchorsOf = Anchors<typename tiles_compiler::Closure<Roots...>::Answer>;

enum class Kind : uint8_t {
  Parts,
  Array,
  Pointer,
  Vector,
  Bits,
  String,
  Unique,
  Optional
};
template <Kind K, class T = void> struct Is {
  static constexpr Kind What = K;
  using Held = std::remove_cv_t<T>;
};
template <class T> struct Shape : Is<Kind::Parts> {};
template <class T, size_t N> struct Shape<T[N]> : Is<Kind::Array, T> {};
template <class T>
struct Shape<T *> : Is<std::is_function_v<T> ? Kind::Parts : Kind::Pointer, T> {
};
template <class T> struct Shape<std::vector<T>> : Is<Kind::Vector, T> {};
template <> struct Shape<std::vector<bool>> : Is<Kind::Bits, size_t> {};
template <class T> struct Shape<std::basic_string<T>> : Is<Kind::String, T> {};
template <class T> struct Shape<std::unique_ptr<T>> : Is<Kind::Unique, T> {};
template <class T> struct Shape<std::optional<T>> : Is<Kind::Optional, T> {};

template <class A, class T> constexpr bool needsWalk();
template <class A, class... Ps> constexpr bool anyNeedsWalk(List<Ps...>) {
  return (needsWalk<A, typename Ps::Type>() || ...);
}
/// Whether there is more to do for a T than to copy its bytes.
template <class A, class T> constexpr bool needsWalk() {
  constexpr Kind K = Shape<T>::What;
  constexpr bool IsAnchor = A::template numberOf<T>() != 0;
  if constexpr (K == Kind::Parts)
    return IsAnchor || anyNeedsWalk<A>(PartsOf<T>());
  else if constexpr (K == Kind::Array || K == Kind::Optional)
    return IsAnchor || needsWalk<A, typename Shape<T>::Held>();
  else
    return true;
}

// libc++'s vectors. No constructor takes over elements that are already there.
struct __attribute__((may_alias)) VectorWords {
  char *Begin, *End, *Limit;
};
struct __attribute__((may_alias)) BitsWords {
  char *Begin;
  size_t Bits, Words;

  size_t bytes() const { return (Bits + 31) / 32 * 4; }
};
using Address __attribute__((may_alias)) = char *;
static_assert(sizeof(std::vector<int>) == sizeof(VectorWords) &&
              sizeof(std::vector<bool>) == sizeof(BitsWords) &&
              sizeof(std::unique_ptr<int>) == sizeof(Address));

/// Whether the characters lie outside the string's own bytes. Their address
/// does not tell: in a fresh copy it is the sender's, and may be any.
template <class String> bool isLong(const String &S) {
  return S.capacity() > String().capacity();
}

template <class Walker, class... Ps>
__attribute__((always_inline)) inline void walkParts(Walker &W, char *Object,
                                                     List<Ps...>);

/// Tells \p W of each anchor and each link in the T at \p Object. The sender
/// and the receiver both go through here, and so meet them in the same order.
template <class T, bool IsEmbedded, class Walker>
inline void walk(Walker &W, char *Object) {
  using A = typename Walker::Anchors;
  using Held = typename Shape<T>::Held;
  constexpr Kind K = Shape<T>::What;
  if constexpr (IsEmbedded && A::template numberOf<T>() != 0)
    W.template anchor<T>(Object);

  if constexpr (!needsWalk<A, T>()) {
  } else if constexpr (K == Kind::Parts) {
    walkParts(W, Object, PartsOf<T>());
  } else if constexpr (K == Kind::Array) {
    for (char *At = Object; At != Object + sizeof(T); At += sizeof(Held))
      walk<Held, true>(W, At);
  } else if constexpr (K == Kind::Optional) {
    if (T &Maybe = *reinterpret_cast<T *>(Object))
      walk<Held, true>(W, (char *)std::addressof(*Maybe));
  } else if constexpr (K == Kind::Pointer) {
    if (Address &Link = *reinterpret_cast<Address *>(Object))
      W.template pointer<Held>(Link);
  } else if constexpr (K == Kind::Unique) {
    if (Address &Link = *reinterpret_cast<Address *>(Object))
      W.template unique<Held>(Link);
  } else if constexpr (K == Kind::Vector) {
    W.template vector<Held>(*reinterpret_cast<VectorWords *>(Object));
  } else if constexpr (K == Kind::Bits) {
    W.bits(*reinterpret_cast<BitsWords *>(Object));
  } else if (T &Text = *reinterpret_cast<T *>(Object); isLong(Text)) {
    W.string(Text);
  }
}

template <class Walker, class... Ps>
inline void walkParts(Walker &W, char *Object, List<Ps...>) {
  (walk<typename Ps::Type, true>(W, Object + Ps::Offset), ...);
}

} // namespace tiles::detail

#endif
