// Seeded random graphs travel each way, there and back, and keep their shape.
// A graph's picture is made by hand-written code that knows nothing of tiles.
//
// RUN: clang++ -O1 -mperm -mtiles "%s" -o "%t"
// DEFINE: %{sim} = perm-sim --check-coherence --l2 8,1024,32
// RUN: %{sim} --tiles 3 --cores 2 --fast "%t" 1 16 | FileCheck "%s"
// RUN: %{sim} --tiles 2 --check --interrupt-every 499 "%t" 100 3 | FileCheck "%s"
// RUN: perm-sim --check-coherence --tiles 16 --on-chip 4 --l2 1,1,64 --fast \
// RUN:   --env TILES_CACHE=line "%t" 200 3 | FileCheck "%s"
// RUN: perm-sim --tiles 2 --cores 3 --range-buffers 1 --env TILES_CACHE=range \
// RUN:   "%t" 300 8 | FileCheck "%s"
// RUN: perm-sim --fast "%t" 400 100 | FileCheck "%s"
// CHECK: all kept their shape; leaked 0

#include <array>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <map>
#include <tiles.h>

using tiles::detail::Way;

struct Node;
struct Cell {
  short Value;
  Node *Owner;
};
struct Label {
  std::string Name;
};

struct Node : Label {
  Cell Head = {}, Pair[2] = {};
  char Tag : 5;
  double Weight;
  std::vector<Node *> Out;
  std::vector<Node> Inner;
  std::vector<Cell> Cells;
  std::vector<std::vector<char>> Rows;
  std::vector<bool> Bits;
  std::unique_ptr<Node> Child;
  std::optional<std::pair<Node *, std::string>> Maybe;
  // These may point into any of the above.
  const Cell *Favourite = nullptr;
  Label *Named = nullptr;
  Node **Slot = nullptr;
  int (*Function)(int) = nullptr;
};

/// Has no anchors, and so takes the other path.
struct Plain {
  int Key;
  std::array<Plain *, 2> Next;
};

class Maker {
public:
  explicit Maker(unsigned Seed) : State(Seed * 2654435761U) {}

  Node *nodes() {
    Wholes.resize(1 + below(12));
    for (Node *&N : Wholes)
      fill(*(N = new Node), 0);
    for (Node *N : All)
      link(*N);
    // A chain makes all reachable. The root also points into the midst of one.
    for (size_t I = 1; I != Wholes.size(); ++I)
      Wholes[I - 1]->Out.push_back(Wholes[I]);
    Node *Root = new Node;
    Root->Tag = 0;
    Root->Weight = 0;
    Root->Out = {Wholes[0], any(All)};
    return Root;
  }

  Plain *plain() {
    std::vector<Plain *> Made(1 + below(below(4) ? 20 : 900));
    for (Plain *&P : Made)
      P = new Plain{int(below(1000)), {}};
    unsigned Sparseness = below(2) ? 1 : 400;
    for (size_t I = 0; I != Made.size(); ++I)
      Made[I]->Next = {I + 1 == Made.size() ? nullptr : Made[I + 1],
                       below(Sparseness) ? nullptr : any(Made)};
    return Made[0];
  }

private:
  unsigned below(unsigned Limit) {
    return (State = State * 1664525 + 1013904223) / 256 % Limit;
  }
  template <class T> T any(const std::vector<T> &Of) {
    return Of[below(Of.size())];
  }
  std::string text() {
    std::string Text(below(24), char('a' + below(26)));
    Text.resize(below(Text.size() + 1));
    return Text;
  }

  void fill(Node &N, int Depth) {
    All.push_back(&N);
    N.Name = text();
    N.Tag = char(below(16));
    N.Weight = below(100);
    N.Function = below(2) ? +[](int X) { return -X; } : nullptr;
    N.Cells.resize(below(3));
    N.Rows.resize(below(3));
    for (std::vector<char> &Row : N.Rows)
      for (unsigned Left = below(below(8) ? 10 : 1500); Left; --Left)
        Row.push_back(char(below(256)));
    for (unsigned Left = below(70); Left; --Left)
      N.Bits.push_back(below(2));
    for (Cell *C : cellsOf(N)) {
      *C = {short(below(1000)), below(2) ? &N : nullptr};
      Cells.push_back(C);
    }
    if (Depth == 2)
      return;
    N.Inner.resize(below(3));
    for (Node &Inner : N.Inner)
      fill(Inner, Depth + 1);
    if (!below(3))
      fill(*(N.Child = std::make_unique<Node>()), Depth + 1);
  }

  void link(Node &N) {
    for (unsigned Left = below(3); Left; --Left)
      N.Out.push_back(any(All));
    if (below(2))
      N.Maybe = {any(All), text()};
    N.Favourite = below(2) ? any(Cells) : nullptr;
    N.Named = below(2) ? any(All) : nullptr;
    N.Slot = below(2) ? &any(Cells)->Owner : nullptr;
  }

public:
  static std::vector<Cell *> cellsOf(Node &N) {
    std::vector<Cell *> Own = {&N.Head, &N.Pair[0], &N.Pair[1]};
    for (Cell &C : N.Cells)
      Own.push_back(&C);
    return Own;
  }

private:
  unsigned State;
  std::vector<Node *> Wholes, All;
  std::vector<Cell *> Cells;
};

/// Numbers each address when it is first seen, as a place or as a target. Two
/// graphs with the same picture have the same values, sharing and nesting.
class Picture {
public:
  template <class T> static std::vector<int> of(T *Root) {
    Picture P;
    P.follow(Root);
    for (size_t Next = 0; Next != P.Queue.size(); ++Next)
      P.draw(*static_cast<T *>(P.Queue[Next]));
    return P.Words;
  }

private:
  void place(const void *Address) {
    Words.push_back(
        Address ? Numbers.emplace(Address, Numbers.size()).first->second : -1);
  }
  void follow(void *Object) {
    place(Object);
    if (Object && Queued.emplace(Object, 0).second)
      Queue.push_back(Object);
  }
  template <class T> void values(const T &Sequence) {
    Words.push_back(Sequence.size());
    Words.insert(Words.end(), Sequence.begin(), Sequence.end());
  }

  void draw(Plain &P) {
    Words.push_back(P.Key);
    for (Plain *Next : P.Next)
      follow(Next);
  }

  void draw(Node &N) {
    values(N.Name);
    values(N.Bits);
    assert(N.Name.c_str()[N.Name.size()] == 0);
    Words.insert(Words.end(), {N.Tag, int(N.Weight), N.Function == nullptr,
                               int(N.Out.size()), int(N.Inner.size())});
    for (auto &Row : N.Rows)
      values(Row);
    for (Cell *C : Maker::cellsOf(N)) {
      place(C);
      place(&C->Owner);
      Words.push_back(C->Value);
      follow(C->Owner);
    }
    for (Node *Out : N.Out)
      follow(Out);
    for (Node &Inner : N.Inner)
      follow(&Inner);
    follow(N.Child.get());
    follow(N.Maybe ? N.Maybe->first : nullptr);
    values(N.Maybe ? N.Maybe->second : "none");
    place(N.Favourite);
    place(N.Named);
    place(N.Slot);
  }

  std::vector<int> Words;
  std::map<const void *, int> Numbers, Queued;
  std::vector<void *> Queue;
};

template <Way How, class T> static void check(int Tile, T *Root) {
  std::vector<int> Expected = Picture::of(Root);
  tiles::graph<T> Back = tiles::at<How>(
      Tile,
      [](tiles::graph<T> Copy, T *Same, const std::vector<int> &Expected) {
        assert(Copy.get() == Same && Picture::of(Same) == Expected);
        return Copy;
      },
      reinterpret_cast<tiles::graph<T> &>(Root), Root, Expected);
  assert(Back.get() != Root && Picture::of(Back.get()) == Expected);
}

template <class T> static void checkEachWay(int Tile, T *Root) {
  check<Way::Messages>(Tile, Root);
  check<Way::SharedBuffer>(Tile, Root);
  check<Way::Clone>(Tile, Root);
  tiles::destroy(Root);
}

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the test.
int main(int Argc, char **Argv) {
  size_t Before = mallinfo().uordblks;
  for (int Seed = atoi(Argv[1]), Left = atoi(Argv[2]); Left--; ++Seed) {
    int Tile = Seed % tiles::count();
    checkEachWay(Tile, Maker(Seed).nodes());
    checkEachWay(Tile, Maker(Seed).plain());
  }
  // A call to this very tile frees its copy after it has replied.
  timespec Pause = {0, 100000000};
  nanosleep(&Pause, nullptr);
  // The runtime keeps the workers that it has added, of 256 KiB each.
  size_t Grown = mallinfo().uordblks - Before;
  printf("all kept their shape; leaked %d\n", Grown % (256 << 10) > 8000);
}
