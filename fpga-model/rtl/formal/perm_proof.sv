// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What "scripts/rtl prove" checks. Each output is a statement about one cycle,
// and scripts/sparc_perm/rtl/prove.py says which of them follows from which.
//
// The proof follows one physical register, phys, which the solver chooses, so a
// statement about it holds for all. The specification keeps home, the logical
// register that should map to phys, and for each stage what home was before that
// stage's instruction. It shares no logic with the unit.

module perm_proof #(
    parameter  int WINDOWS = 2,
    parameter  int WIDTH   = 5,
    localparam int CWP     = $clog2(WINDOWS),
    localparam int REGS    = 8 + 16 * WINDOWS,
    localparam int PHYS    = $clog2(REGS)
) (
    input logic clk, rst, hold, trap, squash, stall, annul,
    input logic [31:0] insn,
    input logic [CWP-1:0] cwp, rd_cwp,
    input logic [4:0] rs1, rs2, rd,
    input logic [PHYS-1:0] chosen,

    // The only assumption.
    output logic in_range,
    // Invariants.
    output logic control,
    output logic [REGS-1:0] entry,
    output logic [3:0] record,
    // Lemmas.
    output logic [4:0] moves,
    output logic [WIDTH-1:0] picked,
    // What passes from the rest of the unit and of the specification to the entries.
    output logic [WIDTH*(PHYS+10)+CWP+PHYS:0] update,
    // Claims.
    output logic bijection, g0, reversal, look_up, decoding,
    // Most claims say nothing while this is low, so it is proved to rise.
    output logic ready
);
  localparam int FIELDS = 1 + CWP + 5 * WIDTH;
  localparam int RECORD = WIDTH < 4 ? FIELDS - 1 : FIELDS;

  logic permi, illegal, undoing;
  logic [PHYS-1:0] rs1_phys, rs2_phys, rd_phys, rd_odd_phys;

  perm_unit #(.WINDOWS(WINDOWS), .WIDTH(WIDTH)) unit (.*);

  // Yosys joins these wires to their namesakes inside the unit.
  // verilator lint_off UNDRIVEN
  (* hierconn *) wire [REGS*PHYS-1:0] \unit.mapping.formal_entries ;
  (* hierconn *) wire [REGS-1:0] \unit.mapping.formal_filled ;
  (* hierconn *) wire \unit.mapping.permute ;
  (* hierconn *) wire [CWP-1:0] \unit.mapping.write_cwp ;
  (* hierconn *) wire [5*WIDTH-1:0] \unit.mapping.sources , \unit.mapping.targets ;
  (* hierconn *) wire [WIDTH*PHYS-1:0] \unit.mapping.moving ;
  (* hierconn *) wire [3:0] \unit.history.valid ;
  (* hierconn *) wire [4*RECORD-1:0] \unit.history.records ;
  // verilator lint_on UNDRIVEN

  assign in_range = 32'(cwp) < WINDOWS && 32'(rd_cwp) < WINDOWS && 32'(chosen) < REGS;

  // The instruction set. Operands are {a, b, c, d, e}.

  // Registers come in groups of eight: the globals, then each window's outs and
  // locals. The last window's ins wrap round to the first one's outs.
  function automatic logic [PHYS-1:0] logical(input logic [CWP-1:0] window, input logic [4:0] r);
    logic [PHYS-4:0] group;
    group = r[4:3] == 0 ? 0 : (PHYS - 3)'({window, 1'b0}) + (PHYS - 3)'(r[4:3]);
    logical = {group == (PHYS - 3)'(REGS / 8) ? (PHYS - 3)'(1) : group, r[2:0]};
  endfunction

  // Bit i says that there are more than i operands.
  function automatic logic [4:0] present(input logic [19:0] bcde);
    present = bcde[4:0] != bcde[9:5] ? 5'b11111 : bcde[9:5] != bcde[14:10] ? 5'b01111 :
        bcde[14:10] != bcde[19:15] ? 5'b00111 : 5'b00011;
  endfunction

  function automatic logic legal(input logic [24:0] ops);
    logic [4:0] used;
    used = present(ops[19:0]);
    legal = (ops[24:20] < ops[19:15] || used[3]) && used >> WIDTH == 0;
    for (int i = 0; i < 5; i++) begin
      legal &= ops[20-5*i+:5] != 0;
      for (int j = 0; j < i; j++) legal &= !used[i] || ops[20-5*i+:5] != ops[20-5*j+:5];
    end
  endfunction

  // Where a permi takes the value of logical register r.
  function automatic logic [PHYS-1:0] moved(input logic [CWP-1:0] window, input logic [24:0] ops,
                                            input logic [PHYS-1:0] r);
    logic [PHYS-1:0] a, b, c, d, e;
    logic [4:0] used;
    logic permi23;
    a = logical(window, ops[24:20]);
    b = logical(window, ops[19:15]);
    c = logical(window, ops[14:10]);
    d = logical(window, ops[9:5]);
    e = logical(window, ops[4:0]);
    used = present(ops[19:0]);
    permi23 = ops[24:20] > ops[19:15];
    if (r == a) moved = b;
    else if (r == b) moved = used == 5'b00011 || permi23 ? a : c;
    else if (r == c) moved = used == 5'b00111 ? a : d;
    else if (r == d && used[4]) moved = e;
    else if (r == e) moved = permi23 ? c : a;
    else moved = r;
  endfunction

  // The specification's state. Stage 0 is Register and stage 3 is Exception.

  logic [PHYS-1:0] phys, home, next_home, restored;
  logic [4*PHYS-1:0] earlier;
  logic [3:0] in_flight, cancelled;
  logic [24:0] operands;
  logic opcode, commits;

  assign operands = {insn[27:25], insn[21:0]};
  assign opcode = (insn & 32'hf1c00000) == 32'h10000000;
  assign commits = opcode && legal(operands) && {trap, squash, stall, annul} == 0;
  assign cancelled = in_flight & -in_flight & (trap ? 4'b1111 : {3'b000, squash});

  logic [4*PHYS-1:0] rewound;
  always_comb begin
    restored = home;
    rewound = earlier;
    for (int stage = 0; stage < 4; stage++)
      if (cancelled[stage]) begin
        restored = earlier[stage*PHYS+:PHYS];
        for (int younger = 0; younger < stage; younger++) rewound[younger*PHYS+:PHYS] = restored;
      end
  end

  assign next_home = !ready || hold ? home : commits ? moved(rd_cwp, operands, home) : restored;

  always_ff @(posedge clk) begin
    home <= rst ? chosen : next_home;
    if (rst) begin
      phys <= chosen;
      earlier <= {4{chosen}};
      in_flight <= 0;
    end else if (ready && !hold) begin
      earlier <= trap ? rewound : {rewound[3*PHYS-1:0], restored};
      in_flight <= trap ? in_flight & ~cancelled : {in_flight[2:0] & ~cancelled[2:0], commits};
    end
  end

  // Claims.

  logic [REGS-1:0] holds_phys, should_hold;
  for (genvar r = 0; r < REGS; r++) begin : g_holds
    assign holds_phys[r] = \unit.mapping.formal_entries [r*PHYS+:PHYS] == phys;
    assign should_hold[r] = home == PHYS'(r);
  end

  // Each of the REGS physical registers is in exactly one of the REGS entries.
  assign bijection = !ready || holds_phys != 0 && (holds_phys & (holds_phys - 1'b1)) == 0;

  // %g0 and nothing else maps to physical register 0.
  assign g0 = !ready || phys != 0 || holds_phys == 1;

  // A trap undoes for as long as a permi is in flight. The table is then what it
  // was before the instruction in Exception.
  assign reversal = !ready || !trap ||
      undoing == (in_flight != 0) && (undoing || holds_phys == REGS'(1) << earlier[3*PHYS+:PHYS]);

  // Every port answers as the instruction set says.
  assign look_up = !ready || undoing == (cancelled != 0) &&
      (rs1_phys == phys) == (logical(cwp, rs1) == home) &&
      (rs2_phys == phys) == (logical(cwp, rs2) == home) &&
      (undoing || (rd_phys == phys) == (logical(rd_cwp, rd) == home) &&
       (rd_odd_phys == phys) == (logical(rd_cwp, rd | 5'd1) == home));

  assign decoding = permi == (opcode && legal(operands)) &&
      illegal == (opcode && !legal(operands));

  // Invariants.

  assign control = \unit.history.valid == in_flight && 32'(home) < REGS &&
      (home == 0) == (phys == 0) &&
      (ready || home == phys && in_flight == 0 && \unit.mapping.formal_filled [0]);

  // Each entry that has been filled agrees with the specification.
  assign entry = ~(holds_phys ^ should_hold) | (ready ? 0 : ~\unit.mapping.formal_filled );

  // Each record of the unit's history is a legal permi, and the one that took home
  // from its earlier value to its later one.
  logic [4*PHYS-1:0] later;
  assign later = {earlier[3*PHYS-1:0], home};
  for (genvar stage = 0; stage < 4; stage++) begin : g_record
    logic [CWP-1:0] window;
    logic split;
    logic [5*WIDTH-1:0] kept;
    logic [24:0] ops;
    logic [PHYS-1:0] from, to;
    assign {split, window, kept} = FIELDS'(\unit.history.records [stage*RECORD+:RECORD]);
    assign ops = 25'({kept, {3{kept[4:0]}}} >> 5 * (WIDTH - 2));  // padded again
    assign from = earlier[stage*PHYS+:PHYS];
    assign to = later[stage*PHYS+:PHYS];
    assign record[stage] = 32'(from) < REGS && (from == 0) == (phys == 0) &&
        (!in_flight[stage] ? from == to : 32'(window) < WINDOWS && legal(ops) &&
         split == (ops[24:20] > ops[19:15]) && moved(window, ops, from) == to);
  end

  // Lemmas. The moves that reach the table take home to next_home, whether they
  // undo the permi of a stage (moves[0] to moves[3]) or do not (moves[4]). Each
  // move picks its source's entry. With these, the solver never has to reason about
  // operands and the table at once.

  logic [CWP-1:0] window;
  logic [5*WIDTH-1:0] targets;
  logic [WIDTH-1:0] move_ok, leaves, arrives;
  logic moves_ok;

  assign window = \unit.mapping.write_cwp ;
  assign targets = \unit.mapping.targets ;
  for (genvar move = 0; move < WIDTH; move++) begin : g_move
    logic [4:0] source, target;
    logic loses;
    assign source = \unit.mapping.sources [5*move+:5];
    assign target = targets[5*move+:5];
    always_comb begin
      loses = 0;
      for (int other = 0; other < move; other++) loses |= targets[5*other+:5] == target;
    end
    assign picked[move] = !ready || 32'(window) >= WINDOWS ||
        (\unit.mapping.moving [move*PHYS+:PHYS] == phys) == (logical(window, source) == home);
    assign leaves[move] = logical(window, target) == home;
    assign arrives[move] = logical(window, target) == next_home;
    assign move_ok[move] = target != 0 && (loses || (logical(window, source) == home) == arrives[move]);
  end
  assign moves_ok = 32'(window) < WINDOWS && (!\unit.mapping.permute ? next_home == home :
      ready && move_ok == '1 && (leaves != 0 ? arrives != 0 : next_home == home));
  assign moves = {5{moves_ok}} | ~{cancelled == 0, cancelled};

  assign update = {\unit.mapping.moving , \unit.mapping.sources , targets, window,
                   \unit.mapping.permute , next_home};
endmodule
