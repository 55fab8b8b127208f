// std::thread and what goes with it. Four cores share a job.
//
// RUN: clang++ -O1 -pthread "%s" -o "%t"
// RUN: perm-sim --cores 4 --check "%t" | FileCheck "%s" --check-prefixes=CHECK,FOUR
// RUN: perm-sim --fast "%t" | FileCheck "%s" --check-prefixes=CHECK,ONE
// CHECK: made 1, caught 80, ended 4, owners 1, future 42, timed out 1
// FOUR: 4 cores, speed-up {{3\.[5-9]|4\.0}}
// ONE: 1 cores, speed-up {{0\.9|1\.0}}

#include <atomic>
#include <cstdio>
#include <ctime>
#include <future>
#include <thread>

static std::atomic<int> Made, Caught, Ended;

struct Slow {
  Slow() {
    std::this_thread::yield();
    ++Made;
  }
};
struct Last {
  ~Last() { ++Ended; }
};

template <class Fn> static clock_t inParallel(int Count, const Fn &Work) {
  clock_t Start = clock();
  std::thread All[4];
  for (int I = 0; I != Count; ++I)
    All[I] = std::thread(Work, I);
  for (int I = 0; I != Count; ++I)
    All[I].join();
  return clock() - Start;
}

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the test.
int main() {
  auto Owned = std::make_shared<int>();
  inParallel(4, [Owned](int Number) {
    static Slow Once;
    thread_local Last AtEnd;
    for (int Round = 0; Round != 20; ++Round)
      try {
        std::vector<std::shared_ptr<int>> Copies(3, Owned);
        throw Number;
      } catch (...) {
        std::this_thread::yield();
        try {
          throw;
        } catch (int Thrown) {
          Caught += Thrown == Number;
        }
      }
  });
  std::promise<void> Never;
  bool TimedOut = Never.get_future().wait_for(std::chrono::milliseconds(1)) ==
                  std::future_status::timeout;
  printf("made %d, caught %d, ended %d, owners %ld, future %d, timed out %d\n",
         Made.load(), Caught.load(), Ended.load(), Owned.use_count(),
         std::async(std::launch::async, [] { return 42; }).get(), TimedOut);

  auto Spin = [](int) {
    for (int Round = 0; Round != 200000; ++Round)
      __asm__ volatile("");
  };
  double One = inParallel(1, Spin);
  printf("%u cores, speed-up %.1f\n", std::thread::hardware_concurrency(),
         4 * One / inParallel(4, Spin));
}
