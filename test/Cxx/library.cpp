// A little of each part of the C++ library. The campaign libcxx has much more.
//
// RUN: rm -rf "%t" && mkdir "%t" && cd "%t"
// RUN: clang++ -O1 -std=c++20 -c -emit-llvm "%s" -o library.bc
// RUN: clang++ -O1 library.bc -o plain
// RUN: echo 20 22 | perm-sim --fast --dir . plain | FileCheck "%s"
// RUN: clang++ -O1 -mperm -mllvm -perm-verify library.bc -o perm
// RUN: echo 20 22 | perm-sim --check --interrupt-every 101 --dir . perm \
// RUN:   | FileCheck "%s"
// RUN: grep -x "kept 1.5" kept.txt
// CHECK: sum 42 0x2a 3.14

#include "../Runtime/Inputs/Check.h"
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cxxabi.h>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <sstream>
#include <thread>
#include <typeinfo>
#include <unordered_set>
#include <vector>

template <typename Exception, typename F> static bool throws(F Function) {
  try {
    Function();
  } catch (const Exception &) {
    return true;
  }
  return false;
}

static void containers() {
  std::vector<std::string> Words = {"pear", "apple", "fig", "apple"};
  std::ranges::sort(Words);
  std::map<std::string, int> Counts;
  for (const std::string &Word : Words)
    ++Counts[Word];
  CHECK(Words.back() == "pear" && Counts.begin()->second == 2);
  CHECK(std::unordered_set(Words.begin(), Words.end()).size() == 3);
  CHECK(throws<std::out_of_range>([&] { return Words.at(4); }));
  CHECK(throws<std::invalid_argument>([] { return std::stoi("x"); }));
  CHECK(throws<std::bad_alloc>([&] { Words[0].reserve(1 << 30); }));
  CHECK(std::to_wstring(12) == L"12");
  CHECK(std::isblank('\t', std::locale::classic()));
}

static void files() {
  std::ofstream("kept.txt") << "kept " << 1.5 << '\n';
  std::ifstream File("kept.txt");
  double Number = 0;
  CHECK(File.seekg(5) >> Number && Number == 1.5);
  CHECK(!std::ifstream("absent.txt"));
  CHECK(std::filesystem::file_size("kept.txt") == 9);
  std::filesystem::create_directories("made/below");
  CHECK(std::filesystem::directory_iterator("made")->path() == "made/below");
}

struct Base {
  virtual ~Base() = default;
};
struct Left : virtual Base {};
struct Right : virtual Base {};
struct Both : Left, Right {};

static void types() {
  std::shared_ptr<Base> Whole = std::make_shared<Both>();
  Base &Object = *Whole;
  CHECK(dynamic_cast<Right *>(&Object) && typeid(Object) == typeid(Both));
  char *Name = abi::__cxa_demangle("_Z1fILe4004000000000000EEvv", nullptr,
                                   nullptr, nullptr);
  CHECK(Name && Name == std::string("void f<0x1.4p+1L>()"));
  free(Name);
  CHECK(throws<std::bad_cast>([] {
    Left Part;
    (void)dynamic_cast<Right &>(static_cast<Base &>(Part));
  }));
  CHECK(throws<Base>(
      [] { std::rethrow_exception(std::make_exception_ptr(Both())); }));
}

static void oneThread() {
  std::mutex Plain;
  std::unique_lock Lock(Plain);
  CHECK(!Plain.try_lock());
  CHECK(throws<std::system_error>([&] { Plain.lock(); }));
  std::recursive_mutex Recursive;
  std::lock_guard Outer(Recursive), Inner(Recursive);

  auto Start = std::chrono::steady_clock::now();
  std::chrono::milliseconds Wait(1);
  CHECK(!std::condition_variable().wait_for(Lock, Wait, [] { return false; }));
  CHECK(std::chrono::steady_clock::now() - Start >= Wait);
  CHECK(throws<std::system_error>([] { std::thread([] {}).join(); }));

  std::random_device Device;
  unsigned First = Device();
  CHECK(Device() != First && Device.entropy() == 0);
}

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test.
int main() {
  containers();
  files();
  types();
  oneThread();
  int A = 0, B = 0;
  std::cin >> A >> B;
  std::ostringstream Text;
  Text << std::hex << std::showbase << A + B << ' ' << std::setprecision(3)
       << 3.14159;
  std::cout << "sum " << A + B << ' ' << Text.str() << '\n';
}
