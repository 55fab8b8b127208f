//===- CommandLine.cpp - The options of perm-sim --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;
using namespace perm::model;

namespace {

constexpr char Overview[] =
    "runs a SPARC V8 program on a LEON3 model with permi\n\n"
    "  The program has this process's stdin, stdout, stderr and exit status.\n"
    "  It reaches no file outside --dir, not even by \"..\" or a symbolic\n"
    "  link, and has no environment but what --env gives it.\n"
    "  Options go before PROGRAM. For example:\n\n"
    "    perm-sim --stats --dir . lua script.lua\n"
    "    perm-sim --check --interrupt-every 500 a.out\n";

template <class T> struct Option : cl::opt<T> {
  Option(cl::OptionCategory &Category, StringRef Name, StringRef Value,
         StringRef Help, const T &Default = T())
      : cl::opt<T>(Name, cl::cat(Category), cl::value_desc(Value),
                   cl::desc(Help), cl::init(Default)) {}
};
using Flag = Option<bool>;
using Number = Option<unsigned>;
using Text = Option<std::string>;

struct Options {
  const SimulatorOptions Defaults;
  const PipelineOptions &Timing = Defaults.Timing;
  const TileOptions &Tiling = Defaults.Tiling;
  cl::OptionCategory Run{"Running"}, Report{"Reports"}, Machine{"Machine"},
      Pipe{"Pipeline"}, Tiled{"Several cores"};

  cl::opt<std::string> Program{cl::Positional, cl::Required, cl::cat(Run),
                               cl::desc("PROGRAM")};
  cl::list<std::string> Arguments{cl::ConsumeAfter, cl::cat(Run),
                                  cl::desc("[ARGUMENT...]")};
  Flag Fast{Run, "fast", "",
            "Use the architectural engine, which has no timing"};
  Flag Check{Run, "check", "", "Run both engines in lockstep"};
  Text Dir{Run, "dir", "folder", "The only folder that the program can reach"};
  cl::list<std::string> Env{"env", cl::cat(Run), cl::value_desc("name=value"),
                            cl::desc("Set a variable of its environment")};
  Option<uint64_t> MaxInstructions{Run, "max-instructions", "n",
                                   "Stop after n instructions", UINT64_MAX};
  Option<uint64_t> InterruptEvery{Run, "interrupt-every", "cycles",
                                  "Raise interrupt 13 at this period"};
  Number Gdb{Run, "gdb", "port",
             "Wait for GDB on 127.0.0.1 (0: any free port)"};

  Flag Stats{Report, "stats", "", "Print the run's counts on stderr"};
  Flag Profile{Report, "profile", "", "Print counts by function on stderr"};
  Text StatsJson{Report, "stats-json", "file", "Write the counts as JSON"};
  Text ProfileJson{Report, "profile-json", "file",
                   "Write counts by function and by address as JSON"};
  Text Callgrind{Report, "callgrind", "file",
                 "Write a profile with calls, for KCachegrind"};
  Text CommitLog{Report, "commit-log", "file",
                 "Write a line for each completed instruction"};
  Text Kanata{Report, "kanata", "file", "Write a trace for the Konata viewer"};
  Text KanataCycles{Report, "kanata-cycles", "first-last",
                    "Limit that trace to these cycles"};
  Text Diagram{Report, "diagram", "first-last",
               "Draw the pipeline in these cycles on stderr"};

  Number Windows{Machine, "windows", "n", "Register windows (default 8)",
                 Defaults.Windows};
  Number PermiWidth{Machine, "perm-width", "k",
                    "A permi of more registers is illegal (default 5)",
                    Defaults.PermiWidth};
  Number Ram{Machine, "ram", "MiB",
             "Size of RAM (default 128; with several cores 256, or 64 a tile)",
             Defaults.RamMiB};
  Number Tiles{Machine, "tiles", "n",
               "Tiles, with no coherence between them (default 1)", 1};
  Number Cores{Machine, "cores", "n", "Coherent cores in a tile (default 1)",
               1};

  Flag CheckCoherence{Tiled, "check-coherence", "",
                      "Stop at a stale read or a lost write"};
  Text L2{Tiled, "l2", "ways,KiB,line", "A tile's L2 cache (default 4,32,32)"};
  Number OnChip{Tiled, "on-chip", "KiB",
                "A tile's on-chip memory (default 128)", Tiling.OnChipKiB};
  Number RangeBuffers{Tiled, "range-buffers", "n",
                      "A core's pending cache operations (default 4)",
                      Tiling.RangeBuffers};
  Number L2Latency{Tiled, "l2-latency", "n",
                   "Cycles before the L2's first word (default 3)",
                   Tiling.L2Latency};
  Number DramLatency{Tiled, "dram-latency", "n",
                     "Cycles before DRAM's first word (default 20)",
                     Tiling.DramLatency};
  Number DramWordCycles{Tiled, "dram-word-cycles", "n",
                        "Cycles for each word of DRAM (default 2)",
                        Tiling.DramWordCycles};
  Number NetworkLatency{Tiled, "network-latency", "n",
                        "Cycles to another tile or to DRAM (default 10)",
                        Tiling.NetworkLatency};
  Number Quantum{Tiled, "quantum", "cycles",
                 "Length of a core's turn; 1 is exact (default 128)",
                 Tiling.Quantum};
  Number TraceCore{Tiled, "trace-core", "n",
                   "The core that traces follow, counted tile by tile"};

  Flag Rtl{Pipe, "rtl", "",
           "Check the SystemVerilog permutation unit against the pipeline"};
  Text RtlWaveform{Pipe, "rtl-waveform", "file",
                   "As --rtl, and write the unit's signals as VCD"};
  Text RtlWaveformCycles{Pipe, "rtl-waveform-cycles", "first-last",
                         "Limit that waveform to these cycles"};
  Flag NoReversal{Pipe, "no-reversal", "",
                  "Do not undo permis on a trap, which corrupts programs"};
  Flag NoPrediction{Pipe, "no-prediction", "", "Do not predict branches"};
  Flag IdealMemory{Pipe, "ideal-memory", "", "No access to memory ever waits"};
  Text ICache{Pipe, "icache", "ways,KiB,line",
              "Ways, KiB a way, bytes a line (default 2,4,32), or off"};
  Text DCache{Pipe, "dcache", "ways,KiB,line",
              "The same for the data cache (default 1,4,16)"};
  Number WaitStates{Pipe, "wait-states", "n",
                    "Extra cycles for each word of memory (default 1)",
                    Timing.WaitStates};
  Number LoadDelay{Pipe, "load-delay", "n",
                   "Stall between a load and its use (default 1)",
                   Timing.LoadDelay};
  Number MulCycles{Pipe, "mul-cycles", "n",
                   "Cycles that a multiply takes (default 1)",
                   Timing.MulCycles};
  Number MulLatency{Pipe, "mul-latency", "n",
                    "Cycles until its result is ready (default 2)",
                    Timing.MulLatency};
  Number DivCycles{Pipe, "div-cycles", "n",
                   "Cycles that a divide takes (default 35)", Timing.DivCycles};
  Number FpLatency{Pipe, "fp-latency", "n",
                   "Latency of most FPU operations (default 4)",
                   Timing.FpLatency};
  Number FpDivLatency{Pipe, "fdiv-latency", "n",
                      "Latency of fdivs; fdivd takes 1 more (default 16)",
                      Timing.FpDivLatency};
  Number FpSqrtLatency{Pipe, "fsqrt-latency", "n",
                       "Latency of fsqrts; fsqrtd takes 1 more (default 24)",
                       Timing.FpSqrtLatency};
};

Error invalid(const Text &O, const Twine &Expected) {
  return createStringError("--" + O.ArgStr + " needs " + Expected + ", not '" +
                           O + "'");
}

Error parseRange(const Text &O, CycleRange &Range) {
  if (!O.getNumOccurrences())
    return Error::success();
  auto [First, Last] = StringRef(O).split('-');
  if (First.trim().getAsInteger(10, Range.First) ||
      Last.trim().getAsInteger(10, Range.Last) || Range.First > Range.Last)
    return invalid(O, "a first and a last cycle, as in 100-140");
  return Error::success();
}

Error parseCache(const Text &O, CacheShape &Shape) {
  if (!O.getNumOccurrences())
    return Error::success();
  if (StringRef(O).equals_insensitive("off")) {
    Shape.Ways = 0;
    return Error::success();
  }
  SmallVector<StringRef, 3> Parts;
  StringRef(O).split(Parts, ',');
  if (Parts.size() != 3 || Parts[0].trim().getAsInteger(10, Shape.Ways) ||
      Parts[1].trim().getAsInteger(10, Shape.WayKiB) ||
      Parts[2].trim().getAsInteger(10, Shape.LineBytes))
    return invalid(O,
                   "'off' or ways, KiB a way and bytes a line, as in 2,4,32");
  return Error::success();
}

Error checkTiling(const Options &O) {
  bool IsTiled = O.Tiles != 1 || O.Cores != 1;
  for (const auto &Entry : cl::getRegisteredOptions()) {
    const cl::Option *Given = Entry.second;
    if (!IsTiled && Given->getNumOccurrences() &&
        is_contained(Given->Categories, &O.Tiled))
      return createStringError("--" + Given->ArgStr +
                               " needs several cores; add --tiles or --cores");
  }
  for (const Number *Timed :
       {&O.L2Latency, &O.DramLatency, &O.DramWordCycles, &O.NetworkLatency})
    if (O.Fast && Timed->getNumOccurrences())
      return createStringError("--" + Timed->ArgStr +
                               " needs the pipeline; leave out --fast");
  if (IsTiled && !O.Callgrind.empty())
    return createStringError("--callgrind cannot follow threads from core to "
                             "core; use --profile");
  if (O.TraceCore && O.TraceCore >= uint64_t(O.Tiles) * O.Cores)
    return createStringError("--trace-core needs a number below " +
                             Twine(uint64_t(O.Tiles) * O.Cores));
  return Error::success();
}

TileOptions tilingOf(const Options &O) {
  TileOptions T;
  T.Tiles = O.Tiles;
  T.Cores = O.Cores;
  T.OnChipKiB = O.OnChip;
  T.RangeBuffers = O.RangeBuffers;
  T.L2Latency = O.L2Latency;
  T.DramLatency = O.DramLatency;
  T.DramWordCycles = O.DramWordCycles;
  T.NetworkLatency = O.NetworkLatency;
  T.Quantum = O.Quantum;
  T.CheckCoherence = O.CheckCoherence;
  return T;
}

Error checkCombination(const Options &O) {
  if (Error E = checkTiling(O))
    return E;
  if (O.Fast)
    for (const auto &Entry : cl::getRegisteredOptions()) {
      const cl::Option *Given = Entry.second;
      if (Given->getNumOccurrences() &&
          (is_contained(Given->Categories, &O.Pipe) || Given == &O.Check ||
           Given == &O.Kanata || Given == &O.Diagram))
        return createStringError("--" + Given->ArgStr +
                                 " needs the pipeline; leave out --fast");
    }
  if (O.Gdb.getNumOccurrences() && O.Check)
    return createStringError("--gdb and --check exclude each other");
  for (StringRef Setting : O.Env)
    if (!Setting.contains('=') || Setting.starts_with("="))
      return createStringError("--env needs NAME=VALUE, not '" + Setting + "'");
  if (O.Gdb > UINT16_MAX)
    return createStringError("--gdb needs a port from 0 to 65535");
  if (O.KanataCycles.getNumOccurrences() && O.Kanata.empty())
    return createStringError("--kanata-cycles needs --kanata");
  if (O.RtlWaveformCycles.getNumOccurrences() && O.RtlWaveform.empty())
    return createStringError("--rtl-waveform-cycles needs --rtl-waveform");
  if (O.NoReversal && (O.Rtl || !O.RtlWaveform.empty()))
    return createStringError("the RTL always undoes permis on a trap; leave "
                             "out --no-reversal");
  if (O.PermiWidth != O.Defaults.PermiWidth &&
      (O.Rtl || !O.RtlWaveform.empty()))
    return createStringError("--rtl simulates the unit of width 5; leave out "
                             "--perm-width");
  if (O.InterruptEvery.getNumOccurrences() &&
      (O.InterruptEvery == 0 || O.InterruptEvery > INT64_MAX))
    return createStringError("--interrupt-every needs a number of cycles from "
                             "1 to 2^63 - 1");
  return Error::success();
}

SimulatorOptions machineOf(const Options &O) {
  SimulatorOptions M;
  if (O.Fast || O.Check)
    M.Kind = O.Fast ? EngineKind::Fast : EngineKind::Lockstep;
  M.Windows = O.Windows;
  M.PermiWidth = O.PermiWidth;
  M.Tiling = tilingOf(O);
  M.RamMiB = M.Tiling.isTiled() && !O.Ram.getNumOccurrences()
                 ? M.Tiling.defaultRamMiB()
                 : O.Ram;
  M.InterruptEvery = O.InterruptEvery;
  M.Profiling = O.Profile || !O.ProfileJson.empty() || !O.Callgrind.empty();
  // The base name only, so that counts do not depend on where a program lies.
  M.Host = {{sys::path::filename(O.Program).str()},
            O.Dir,
            STDIN_FILENO,
            &outs(),
            &errs()};
  M.Host.TakeWriteError = [](bool OfErrors) {
    raw_fd_ostream &Stream = OfErrors ? errs() : outs();
    std::error_code Code = Stream.error();
    Stream.clear_error();
    return Code;
  };
  append_range(M.Host.Arguments, O.Arguments);
  // The last setting of a name wins.
  for (StringRef Setting : O.Env) {
    erase_if(M.Host.Environment, [&](StringRef Earlier) {
      return Earlier.split('=').first == Setting.split('=').first;
    });
    M.Host.Environment.push_back(Setting.str());
  }
  PipelineOptions &T = M.Timing;
  T.Reversal = !O.NoReversal;
  T.Prediction = !O.NoPrediction;
  T.IdealMemory = O.IdealMemory;
  T.WaitStates = O.WaitStates;
  T.LoadDelay = O.LoadDelay;
  T.MulCycles = O.MulCycles;
  T.MulLatency = O.MulLatency;
  T.DivCycles = O.DivCycles;
  T.FpLatency = O.FpLatency;
  T.FpDivLatency = O.FpDivLatency;
  T.FpSqrtLatency = O.FpSqrtLatency;
  return M;
}

} // namespace

Expected<std::optional<CommandLine>> CommandLine::parse(int Argc, char **Argv) {
  // LLVM's own options include --stats and --stats-json.
  for (cl::Option *Foreign :
       to_vector(make_second_range(cl::getRegisteredOptions())))
    if (!is_contained({"h", "help", "version"}, Foreign->ArgStr))
      Foreign->removeArgument();
  static Options O;
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "perm-sim " PERM_VERSION "\n"; });
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return std::nullopt;
  if (Error E = checkCombination(O))
    return E;

  CommandLine C;
  C.ProgramPath = O.Program;
  C.Machine = machineOf(O);
  C.MaxInstructions = O.MaxInstructions;
  C.TracedCore = O.TraceCore;
  C.ShowStats = O.Stats;
  C.ShowProfile = O.Profile;
  C.StatsJson = O.StatsJson;
  C.ProfileJson = O.ProfileJson;
  C.Callgrind = O.Callgrind;
  C.CommitLog = O.CommitLog;
  C.Kanata = O.Kanata;
  C.Rtl = O.Rtl || !O.RtlWaveform.empty();
  C.RtlWaveform = O.RtlWaveform;
  if (O.Gdb.getNumOccurrences())
    C.GdbPort = O.Gdb;
  if (O.Diagram.getNumOccurrences())
    if (Error E = parseRange(O.Diagram, C.DiagramCycles.emplace()))
      return E;
  if (Error E = parseRange(O.KanataCycles, C.KanataCycles))
    return E;
  if (Error E = parseRange(O.RtlWaveformCycles, C.RtlWaveformCycles))
    return E;
  if (Error E = parseCache(O.ICache, C.Machine.Timing.ICache))
    return E;
  if (Error E = parseCache(O.DCache, C.Machine.Timing.DCache))
    return E;
  if (Error E = parseCache(O.L2, C.Machine.Tiling.L2))
    return E;
  return C;
}
