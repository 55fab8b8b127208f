//===- SystemTest.cpp - The loader, the devices and the host --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Devices/TimerUnit.h"
#include "Guest.h"
#include "Host/Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"
#include <sys/stat.h>

using namespace perm::model;
using namespace perm::model::test;
using llvm::StringRef;
using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = llvm::sys::fs;

namespace {

std::string errorFor(const std::string &Image) {
  auto Sim = Simulator::create({Image, "prog"}, optionsFor(EngineKind::Fast));
  return toString(Sim.takeError());
}

TEST(Loader, NamesWhatIsWrong) {
  const std::string Good = elfOf({ta(0)});
  auto With = [&](size_t Offset, char Byte) {
    return errorFor(std::string(Good).replace(Offset, 1, 1, Byte));
  };
  EXPECT_EQ(errorFor(Good), "");
  EXPECT_EQ(errorFor("#!/bin/sh\n"), "'prog': not an ELF file");
  EXPECT_THAT(With(4, 2), HasSubstr("not a 32-bit big-endian"));
  EXPECT_THAT(With(17, 1), HasSubstr("not an executable"));
  EXPECT_THAT(With(19, 20), HasSubstr("not a SPARC program"));
  EXPECT_THAT(With(19, 18), HasSubstr("V8+"));
  EXPECT_THAT(With(24, 0), HasSubstr("entry point 0x00000000"));
  EXPECT_THAT(With(55, 4), HasSubstr("no segment"));
  EXPECT_THAT(With(64, 0),
              HasSubstr("segment at 0x00000000 (4 bytes) does not"));
  EXPECT_THAT(With(72, -1), HasSubstr("does not fit in RAM"));
  EXPECT_THAT(With(71, 8), HasSubstr("more data than its size"));
  for (size_t Size = 0; Size < Good.size(); ++Size)
    EXPECT_NE(errorFor(Good.substr(0, Size)), "") << Size << " bytes";
}

TEST(Timer, CountsPrescaledTicksAndReloads) {
  InterruptController Irq;
  Irq.write(0x40, 0xffff);
  TimerUnit Timers;
  Timers.write(0x00, 9);
  Timers.write(0x04, 9);
  Timers.write(0x14, 4);
  Timers.write(0x18, 0xf);
  Timers.write(0x24, 100);
  Timers.write(0x28, 0x27);
  EXPECT_EQ(Timers.nextEvent(), 50U);
  Timers.advance(49, Irq);
  EXPECT_EQ(Timers.read(0x10), 0U);
  EXPECT_EQ(Irq.request(), 0U);
  Timers.advance(50, Irq);
  EXPECT_EQ(Timers.read(0x10), 4U);
  EXPECT_EQ(Irq.request(), 6U);
  Timers.advance(1025, Irq);
  EXPECT_EQ(Timers.read(0x10), 2U);
  EXPECT_EQ(Timers.read(0x20), 80U) << "chained: one tick an underflow";
  Timers.write(0x18, 0x9);
  Timers.advance(2000, Irq);
  EXPECT_EQ(Timers.read(0x10), ~0U) << "without restart it stops";
  EXPECT_EQ(Timers.nextEvent(), Bus::Never);
}

TEST(InterruptController, ServesByMaskLevelAndLine) {
  InterruptController Irq;
  Irq.raise(3);
  Irq.raise(9);
  Irq.write(0x08, 1 << 5);
  EXPECT_EQ(Irq.request(), 0U);
  Irq.write(0x40, 0xffff);
  Irq.write(0x00, 1 << 3);
  std::vector<unsigned> Order;
  for (; Irq.request(); Irq.acknowledge(Irq.request()))
    Order.push_back(Irq.request());
  EXPECT_THAT(Order, ElementsAre(3, 9, 5));
}

TEST(Devices, TheTimerInterruptsAboveThePil) {
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Lockstep})
    for (int Pil : {5, 6}) {
      auto Put = [](int Value, int Offset) {
        return Code{imm(OR, G0, Value, O1), imm(ST, O0, Offset, O1)};
      };
      Guest G(set(0x80000000, O0) + Code{imm(WRPSR, G0, Pil << 8 | 0xa0, G0)} +
                  Put(1 << 6, 0x240) + Put(20, 0x314) + Put(0xd, 0x318) +
                  Code(40, Nop) + Code{imm(LD, O0, 0x204, O2)},
              optionsFor(Kind));
      ASSERT_TRUE(G.finishes());
      EXPECT_EQ(G.count(Event::Interrupts), Pil == 5 ? 1U : 0U);
      EXPECT_EQ(G[O2], Pil == 5 ? 0U : 1U << 6);
    }
}

TEST(Devices, TheUartPrintsAndNothingRunsAfterExit) {
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Lockstep}) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    SimulatorOptions Options = optionsFor(Kind);
    Options.Host.Output = &OS;
    const uint32_t Print = imm(ST, O0, 0x100, O1);
    Guest G(set(0x80000000, O0) +
                Code{imm(OR, G0, PERM_HOST_EXIT, O1), imm(ST, G7, 0, O1),
                     imm(OR, G0, 'x', O1), imm(ST, G7, 4, O1), Print,
                     imm(ST, O0, 0xf00, G7), permi5({O2, O3}), Print},
            Options);
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(Text, "x");
    EXPECT_EQ(G->engine().exitStatus(), uint32_t('x'));
    EXPECT_EQ(G->engine().reg(O2), initial(O2));
  }
}

/// A host whose folder is Top/box, beside the file Top/outside.
class HostCalls : public testing::Test, private GuestMemory {
protected:
  static constexpr uint32_t First = 64, Second = 512;
  static constexpr int Denied = -13, Fault = -14, BadFile = -9;

  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("host calls", Top));
    ASSERT_FALSE(fs::create_directories(Top + "/box/sub"));
    std::error_code Code;
    llvm::raw_fd_ostream((Top + "/outside").str(), Code) << "kept";
    HostOptions Options;
    Options.Arguments = {"prog", "", "a b"};
    Options.Folder = (Top + "/box").str();
    TheHost.emplace(cantFail(Host::create(Options)));
  }
  void TearDown() override { EXPECT_FALSE(fs::remove_directories(Top)); }

  /// Returns the result, or the negated errno.
  int request(uint32_t Operation, uint32_t A, uint32_t B = 0, uint32_t C = 0) {
    using namespace llvm::support::endian;
    for (auto [K, Word] : llvm::enumerate(Code{Operation, A, B, C}))
      write32be(&Bytes[4 * K], Word);
    EXPECT_TRUE(TheHost->serve(*this, 0));
    int Result = int(read32be(&Bytes[16]));
    return Result == -1 ? -int(read32be(&Bytes[20])) : Result;
  }
  uint32_t place(StringRef Text, uint32_t At = First) {
    *llvm::copy(Text, &Bytes[At]) = 0;
    return At;
  }
  int open(StringRef Path, uint32_t Flags = PERM_OPEN_READ) {
    return request(PERM_HOST_OPEN, place(Path), Flags);
  }
  std::string text(size_t Size) {
    return {&Bytes[First], &Bytes[First + Size]};
  }

  llvm::SmallString<64> Top;
  std::optional<Host> TheHost;

private:
  llvm::ArrayRef<uint8_t> bytesFrom(uint32_t Address) const override {
    return llvm::ArrayRef(Bytes).drop_front(
        std::min<size_t>(Address, Bytes.size()));
  }
  void copyTo(uint32_t Address, llvm::ArrayRef<uint8_t> Data) override {
    llvm::copy(Data, &Bytes[Address]);
  }

  std::array<uint8_t, 1024> Bytes = {};
};

constexpr uint32_t Create = PERM_OPEN_READ | PERM_OPEN_WRITE | PERM_OPEN_CREATE;

TEST_F(HostCalls, Arguments) {
  EXPECT_EQ(request(PERM_HOST_ARGS, 0, 0), 10);
  EXPECT_EQ(request(PERM_HOST_ARGS, First, 10), 10);
  EXPECT_EQ(text(10), std::string("prog\0\0a b\0", 10));
}

TEST_F(HostCalls, Files) {
  ASSERT_EQ(open("sub/../a", Create), 3);
  EXPECT_EQ(request(PERM_HOST_WRITE, 3, place("hello"), 5), 5);
  EXPECT_EQ(request(PERM_HOST_SIZE, 3), 5);
  EXPECT_EQ(request(PERM_HOST_SEEK, 3, -2U, 2), 3);
  EXPECT_EQ(request(PERM_HOST_READ, 3, First, 100), 2);
  EXPECT_EQ(text(2), "lo");
  EXPECT_EQ(request(PERM_HOST_CLOSE, 3), 0);
  EXPECT_EQ(open("a", Create | PERM_OPEN_EXCLUSIVE), -17);
  EXPECT_EQ(request(PERM_HOST_RENAME, place("a"), place("sub/b", Second)), 0);
  EXPECT_EQ(open("a"), -2);
  EXPECT_EQ(request(PERM_HOST_UNLINK, place("sub/b")), 0);
  EXPECT_EQ(open("sub/b"), -2);
}

TEST_F(HostCalls, BadRequestsFail) {
  EXPECT_EQ(request(99, 0), -88);
  EXPECT_EQ(request(PERM_HOST_CLOSE, 3), BadFile);
  EXPECT_EQ(request(PERM_HOST_READ, ~0U, First, 1), BadFile);
  EXPECT_EQ(request(PERM_HOST_WRITE, 0, First, 1), BadFile);
  EXPECT_EQ(request(PERM_HOST_WRITE, 1, First, ~0U), Fault);
  EXPECT_EQ(request(PERM_HOST_READ, 0, 1020, 8), Fault);
  EXPECT_EQ(request(PERM_HOST_ARGS, 1020, 100), Fault);
  EXPECT_EQ(request(PERM_HOST_OPEN, 5000), Fault);
  EXPECT_EQ(request(PERM_HOST_SIZE, 1), -29);
  EXPECT_EQ(open("sub"), -21);
  ASSERT_EQ(mkfifo((Top + "/box/pipe").str().c_str(), 0600), 0);
  EXPECT_EQ(open("pipe"), Denied);
}

TEST_F(HostCalls, NoPathLeavesTheFolder) {
  std::string Absolute = (Top + "/outside").str();
  ASSERT_FALSE(fs::create_link("..", Top + "/box/up"));
  ASSERT_FALSE(fs::create_link(Absolute, Top + "/box/link"));
  ASSERT_EQ(open("a", Create), 3);
  for (StringRef Path :
       {"../outside", "sub/../../outside", "up/outside", Absolute.c_str()}) {
    SCOPED_TRACE(Path.str());
    EXPECT_EQ(open(Path), Denied);
    EXPECT_EQ(open(Path, Create | PERM_OPEN_TRUNCATE), Denied);
    EXPECT_EQ(request(PERM_HOST_UNLINK, place(Path)), Denied);
    EXPECT_EQ(request(PERM_HOST_RENAME, place(Path), place("b", Second)),
              Denied);
    EXPECT_EQ(request(PERM_HOST_RENAME, place("a"), place(Path, Second)),
              Denied);
  }
  EXPECT_EQ(open("link"), Denied);
  uint64_t Size = 0;
  EXPECT_FALSE(fs::file_size(Absolute, Size));
  EXPECT_EQ(Size, 4U);
}

TEST_F(HostCalls, WithoutAFolderThereAreNoFiles) {
  TheHost.emplace(cantFail(Host::create({})));
  EXPECT_EQ(open("a", Create), Denied);
  EXPECT_EQ(open((Top + "/outside").str()), Denied);
}

} // namespace
