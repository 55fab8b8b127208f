// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The permutation unit of a seven-stage SPARC V8 pipeline: it turns Decode's
// register numbers into physical ones, commits a permi in Decode, and undoes the
// permis that a trap or a mispredicted branch cancels. docs/rtl.md has the timing.

module perm_unit #(
    parameter  int WINDOWS = 8,  // 2 to 32
    parameter  int WIDTH   = 5,  // 2 to 5: the most registers that a permi may name
    localparam int CWP     = $clog2(WINDOWS),
    localparam int PHYS    = $clog2(8 + 16 * WINDOWS)
) (
    input  logic            clk,
    input  logic            rst,    // synchronous
    output logic            ready,  // the table has been filled since the reset

    // The instruction in Decode.
    input  logic [    31:0] insn,
    output logic            permi,
    output logic            illegal,
    input  logic [ CWP-1:0] cwp,     // the window that it reads
    input  logic [     4:0] rs1,
    input  logic [     4:0] rs2,
    output logic [PHYS-1:0] rs1_phys,
    output logic [PHYS-1:0] rs2_phys,
    input  logic [ CWP-1:0] rd_cwp,  // the window that it writes or permutes
    input  logic [     4:0] rd,
    output logic [PHYS-1:0] rd_phys,      // these two are void while undoing
    output logic [PHYS-1:0] rd_odd_phys,  // of rd | 1, for ldd and std

    // Pipeline control, in falling priority.
    input  logic            hold,     // no stage moves
    input  logic            trap,     // Exception traps; keep it up until !undoing
    input  logic            squash,   // cancel the instructions in Register and Decode
    input  logic            stall,    // Decode keeps its instruction
    input  logic            annul,    // Decode drops its instruction, or has none
    output logic            undoing   // this cycle undoes a permi, unless held
);
  // The history needs the bit "split" only if a permi23 fits.
  localparam int FIELDS = 1 + CWP + 5 * WIDTH;
  localparam int RECORD = WIDTH < 4 ? FIELDS - 1 : FIELDS;

  if (WINDOWS < 2 || WINDOWS > 32) begin : g_bad_windows
    $error("SPARC V8 has 2 to 32 register windows");
  end
  if (WIDTH < 2 || WIDTH > 5) begin : g_bad_width
    $error("a permi names 2 to 5 registers");
  end

  logic split, undo_split, running, commit, undo, in_flight, in_register;
  logic [5*WIDTH-1:0] operands, sources, targets, undo_operands, undo_sources, undo_targets;
  logic [CWP-1:0] undo_cwp;
  logic [RECORD-1:0] youngest;

  assign running = ready && !hold;
  assign undoing = trap ? in_flight : squash && in_register;
  assign undo = running && undoing;
  assign commit = running && permi && !trap && !squash && !stall && !annul;
  assign {undo_split, undo_cwp, undo_operands} = FIELDS'(youngest);

  perm_decoder #(.WIDTH(WIDTH)) decoder (.insn, .permi, .illegal, .split, .operands);
  perm_moves #(.WIDTH(WIDTH)) moves (.split, .operands, .sources, .targets);

  perm_history #(.WIDTH(RECORD)) history (
      .clk,
      .rst,
      .shift(running && !trap),
      .push(commit),
      .record(RECORD'({split, rd_cwp, operands})),
      .pop(undo),
      .any(in_flight),
      .in_register,
      .youngest
  );
  perm_moves #(.WIDTH(WIDTH)) inverse (
      .split(undo_split),
      .operands(undo_operands),
      .sources(undo_targets),
      .targets(undo_sources)
  );

  perm_table #(.WINDOWS(WINDOWS), .WIDTH(WIDTH)) mapping (
      .clk,
      .rst,
      .ready,
      .read_cwp(cwp),
      .rs1,
      .rs2,
      .rs1_phys,
      .rs2_phys,
      .write_cwp(undoing ? undo_cwp : rd_cwp),
      .rd,
      .rd_phys,
      .rd_odd_phys,
      .permute(commit || undo),
      .sources(undoing ? undo_sources : sources),
      .targets(undoing ? undo_targets : targets)
  );
endmodule
