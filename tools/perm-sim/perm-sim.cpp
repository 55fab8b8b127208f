//===- perm-sim.cpp - Runs a SPARC program on the LEON3 model -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CommandLine.h"
#include "Debug/GdbServer.h"
#include "OutputFile.h"
#include "Report/Callgrind.h"
#include "Report/Progress.h"
#include "Report/Report.h"
#include "Trace/CommitLog.h"
#include "Trace/Diagram.h"
#include "Trace/Kanata.h"
#include "rtl/sim/Cosimulation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace perm::model;

namespace {

/// The exit statuses that are not the guest's.
enum : uint8_t {
  MismatchStatus = 123,
  StoppedStatus = 124,
  ErrorStatus = 125,
  FaultStatus = 126
};

/// One run, with its traces and reports.
class Run {
public:
  explicit Run(CommandLine Given) : Options(std::move(Given)) {}
  /// Returns the exit status.
  Expected<int> perform();

private:
  Error load();
  Error openFiles();
  void attachTraces();
  Expected<Stop> execute();
  int explain(Stop Why);
  Error report(const RunSummary &Summary);

  CommandLine Options;
  ProgressLine Progress{errs(), ProgressLine::Clock::now()};
  ProgressLine::Passage Output{Progress, outs()}, Errors{Progress, errs()};
  std::unique_ptr<Simulator> Sim;
  std::unique_ptr<OutputFile> StatsFile, ProfileFile, LogFile, KanataFile,
      WaveformFile, CallgrindFile;
  perm::binary::LineTable Lines;
  std::optional<CallGraph> Calls;
  std::optional<CommitLog> Log;
  std::optional<KanataWriter> Kanata;
  std::optional<Diagram> Drawing;
  std::unique_ptr<rtl::Cosimulation> Rtl;
};

Error Run::load() {
  const std::string &Path = Options.ProgramPath;
  sys::fs::file_status Status;
  if (!sys::fs::status(Path, Status) && !sys::fs::is_regular_file(Status))
    return createFileError(Path, createStringError("not a regular file"));
  auto Image = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!Image)
    return createFileError(Path, Image.getError());

  HostOptions &Host = Options.Machine.Host;
  bool ShowsProgress = errs().is_displayed() && !Options.GdbPort &&
                       Options.CommitLog != "-" && Options.Kanata != "-" &&
                       Options.RtlWaveform != "-";
  if (ShowsProgress && outs().is_displayed())
    Host.Output = &Output;
  if (ShowsProgress)
    Host.Errors = &Errors;
  if (Error E = Simulator::create(**Image, Options.Machine).moveInto(Sim))
    return E;
  Sim->select(Options.TracedCore);
  if (ShowsProgress)
    Sim->setHeartbeat([this] {
      Progress.update(Sim->instructions(), Sim->engine().cycles(),
                      ProgressLine::Clock::now());
    });
  if (!Options.Callgrind.empty())
    if (Error E = perm::binary::LineTable::read(**Image).moveInto(Lines))
      return createFileError(Path, std::move(E));
  if (Options.Rtl)
    return rtl::Cosimulation::attach(*Sim, Options.Machine.Windows)
        .moveInto(Rtl);
  return Error::success();
}

/// The same text for each way to spell a file that may not exist yet.
std::string canonical(StringRef Path) {
  SmallString<256> Full(Path), Folder;
  if (sys::fs::make_absolute(Full) ||
      sys::fs::real_path(sys::path::parent_path(Full), Folder))
    return Path.str();
  sys::path::append(Folder, sys::path::filename(Full));
  return Folder.str().str();
}

Error Run::openFiles() {
  StringSet<> Taken;
  for (auto [Path, File] : {std::pair(&Options.StatsJson, &StatsFile),
                            std::pair(&Options.ProfileJson, &ProfileFile),
                            std::pair(&Options.Callgrind, &CallgrindFile),
                            std::pair(&Options.CommitLog, &LogFile),
                            std::pair(&Options.Kanata, &KanataFile),
                            std::pair(&Options.RtlWaveform, &WaveformFile)}) {
    if (sys::fs::equivalent(*Path, Options.ProgramPath))
      return createFileError(
          *Path, createStringError("the report would overwrite the program"));
    if (Error E = OutputFile::create(*Path).moveInto(*File))
      return E;
    if (*File && (*File)->replacesFile() &&
        !Taken.insert(canonical(*Path)).second)
      return createFileError(
          *Path, createStringError("two reports would go to this file"));
  }
  return Error::success();
}

void Run::attachTraces() {
  if (LogFile)
    Sim->engine().observe(Log.emplace(LogFile->stream()));
  if (CallgrindFile)
    Sim->engine().observe(Calls.emplace(Sim->engine(), Sim->program()));
  if (KanataFile)
    Sim->observe(Kanata.emplace(KanataFile->stream(), Options.KanataCycles));
  if (WaveformFile)
    Rtl->recordWaveform(WaveformFile->stream(), Options.RtlWaveformCycles);
  if (Options.DiagramCycles)
    Sim->observe(
        Drawing.emplace(Errors, *Options.DiagramCycles, Sim->engine().state()));
}

Expected<Stop> Run::execute() {
  Sim->select(0);
  if (!Options.GdbPort)
    return Sim->run(Options.MaxInstructions);
  return serveGdb(
      *Sim, *Options.GdbPort, Options.MaxInstructions, [](uint16_t Port) {
        errs() << "perm-sim: waiting for GDB on 127.0.0.1:" << Port << '\n';
      });
}

/// Says why the run has ended, unless the guest chose to.
int Run::explain(Stop Why) {
  if (Drawing && Drawing->isEmpty())
    errs() << "perm-sim: no diagram: the run took only "
           << Sim->engine().cycles() << " cycles\n";
  if (Why == Stop::Exit)
    return int(Sim->engine().exitStatus() & 255);
  errs() << "perm-sim: ";
  if (Why == Stop::Fault || Why == Stop::Mismatch) {
    errs() << Sim->diagnosis() << '\n';
    return Why == Stop::Fault ? FaultStatus : MismatchStatus;
  }
  errs() << "stopped " << (Why == Stop::Breakpoint ? "by the debugger " : "")
         << "after " << Sim->instructions() << " instructions, "
         << (Sim->coreCount() > 1 ? "on " + Sim->coreName(Sim->current()) + " "
                                  : "")
         << "at pc " << Sim->program().describe(Sim->engine().state().PC)
         << '\n';
  return StoppedStatus;
}

Error Run::report(const RunSummary &Summary) {
  if (Kanata)
    Kanata->finish();
  if (Rtl && !Rtl->finishWaveform()) {
    WaveformFile.reset();
    errs() << "perm-sim: no waveform: the run took only "
           << Sim->engine().cycles() << " cycles\n";
  }
  {
    buffer_ostream Text(errs());
    if (Options.ShowStats)
      printStats(Text, Summary);
    if (Options.ShowStats && Rtl)
      Rtl->printStats(Text);
    if (Options.ShowProfile)
      printProfile(Text << (Options.ShowStats ? "\n" : ""), Summary,
                   Sim->profile());
  }
  if (StatsFile)
    writeStatsJson(StatsFile->stream(), Summary);
  if (ProfileFile)
    writeProfileJson(ProfileFile->stream(), Summary, Sim->profile());
  if (Calls) {
    Calls->finish();
    writeCallgrind(CallgrindFile->stream(), *Calls, Lines, Options.ProgramPath,
                   Summary.Pipelined);
  }
  for (auto *File : {&StatsFile, &ProfileFile, &LogFile, &KanataFile,
                     &WaveformFile, &CallgrindFile})
    if (*File)
      if (Error E = (*File)->commit())
        return E;
  // A guest that was told of lost output and has failed speaks for itself.
  std::error_code Lost =
      Options.Machine.Host.TakeWriteError(/*OfErrors=*/false);
  if (!Lost && Summary.ExitStatus == 0)
    Lost = Sim->host().outputError();
  if (Lost)
    return createStringError("cannot write to stdout: " + Lost.message());
  return Error::success();
}

Expected<int> Run::perform() {
  if (Error E = load())
    return E;
  SignalCleanup Cleanup;
  if (Error E = openFiles())
    return E;
  Cleanup.install();
  attachTraces();
  Expected<Stop> Why = execute();
  Progress.clear();
  outs().flush();
  if (!Why)
    return Why.takeError();
  int Status = explain(*Why);
  if (Error E = report({Options.Machine.Kind != EngineKind::Fast, *Why, Status,
                        Sim->counts(), Sim->tiledCounts()}))
    return E;
  return Status;
}

} // namespace

int main(int Argc, char **Argv) {
  ExitOnError Check("perm-sim: error: ", ErrorStatus);
  std::optional<CommandLine> Options = Check(CommandLine::parse(Argc, Argv));
  if (!Options)
    return ErrorStatus;
  Expected<int> Status = Run(std::move(*Options)).perform();
  // A failure to write to stderr has nowhere to be reported.
  errs().clear_error();
  return Check(std::move(Status));
}
