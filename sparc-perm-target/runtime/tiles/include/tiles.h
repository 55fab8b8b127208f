//===- tiles.h - Calls to other tiles, with deep copies ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// docs/tile-programs.md is the manual.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_INCLUDE_TILES_H
#define PERM_INCLUDE_TILES_H

#ifndef __tiles_way__
#error "<tiles.h> needs -mtiles"
#elif __cplusplus < 201703L
#error "<tiles.h> needs C++17"
#else

#include <tiles/call.h>

namespace tiles {

inline int count() { return int(detail::This.Tiles); }
inline int here() { return int(detail::This.Here); }

/// Calls \p Function on \p Tile with deep copies of \p Arguments, waits, and
/// returns a deep copy of its result.
template <detail::Way How = detail::Way(__tiles_way__), class F, class... As>
auto at(int Tile, F Function, const As &...Arguments) {
  static_assert(detail::IsFunction<F>,
                "tiles::at needs a function, or a lambda that captures nothing "
                "and has no auto parameter");
  if constexpr (detail::IsFunction<F>) {
    using Result = decltype(detail::resultOf(+Function));
    detail::Call C;
    decltype(detail::remoteOf<How, true>(+Function))::request(
        C, Tile, +Function, Arguments...);
    C.Done.await();
    if constexpr (!std::is_void_v<Result>)
      return detail::takeReply<How, Result>(Tile, C.Done);
  }
}

/// As at, but returns as soon as the caller may change the arguments again.
template <detail::Way How = detail::Way(__tiles_way__), class F, class... As>
void at_async(int Tile, F Function, const As &...Arguments) {
  static_assert(detail::IsFunction<F>,
                "tiles::at_async needs a function, or a lambda that captures "
                "nothing and has no auto parameter");
  if constexpr (detail::IsFunction<F>) {
    static_assert(std::is_void_v<decltype(detail::resultOf(+Function))>,
                  "nobody would get the result of tiles::at_async");
    decltype(detail::remoteOf<How, false>(+Function))::request(
        detail::addAsynchronousCall(), Tile, +Function, Arguments...);
  }
}

/// Waits for this thread's asynchronous calls, and for those that they make.
void wait_all();

/// Deletes each object that can be reached from \p Root through plain pointers,
/// once. All must have come from new, as those of a copy have.
template <class T> void destroy(T *Root) {
  using Anchors = detail::AnchorsOf<T *>;
  if constexpr (Anchors::IsValid) {
    detail::Writer Unused;
    detail::Sender<detail::Way::Survey, Anchors>(Unused, here()).destroy(Root);
  }
}

/// A pointer that destroys all that it reaches. A function can take one to have
/// its copy freed, and return one to have its original freed.
template <class T> class graph {
public:
  explicit graph(T *Root = nullptr) : Root(Root) {}
  graph(graph &&Other) noexcept : Root(Other.release()) {}
  graph &operator=(graph &&Other) noexcept {
    std::swap(Root, Other.Root);
    return *this;
  }
  ~graph() {
    if (Root)
      destroy(Root);
  }

  T *get() const { return Root; }
  T *operator->() const { return Root; }
  T &operator*() const { return *Root; }
  T *release() { return std::exchange(Root, nullptr); }

private:
  T *Root;
};

} // namespace tiles

#endif

#endif
