// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The map from logical to physical registers. A permi touches only the registers
// of one window, so each bank shows one row (see perm_window), and all rows share
// one crossbar: WIDTH multiplexers pick the entries that move, and each slot picks
// one of those.
//
// A memory cannot be reset at once. After a reset the table writes the identity,
// a window a cycle, and then raises ready.

module perm_table #(
    parameter  int WINDOWS = 8,
    parameter  int WIDTH   = 5,
    localparam int CWP     = $clog2(WINDOWS),
    localparam int PHYS    = $clog2(8 + 16 * WINDOWS)
) (
    input  logic            clk,
    input  logic            rst,
    output logic            ready,

    input  logic [ CWP-1:0] read_cwp,
    input  logic [     4:0] rs1,
    input  logic [     4:0] rs2,
    output logic [PHYS-1:0] rs1_phys,
    output logic [PHYS-1:0] rs2_phys,

    input  logic [ CWP-1:0] write_cwp,
    input  logic [     4:0] rd,
    output logic [PHYS-1:0] rd_phys,
    output logic [PHYS-1:0] rd_odd_phys,

    input  logic               permute,
    input  logic [5*WIDTH-1:0] sources,  // the moves, as in perm_moves
    input  logic [5*WIDTH-1:0] targets
);
  localparam int BANKS = 4 + WINDOWS % 2;
  localparam int SLOTS = 8 * BANKS;
  localparam int SLOT = $clog2(SLOTS);
  localparam int HALF = WINDOWS < 4 ? 1 : $clog2(WINDOWS / 2);

  logic [CWP-1:0] fill_cwp;

  always_ff @(posedge clk) begin
    if (rst) begin
      ready <= 0;
      fill_cwp <= 0;
    end else if (!ready) begin
      ready <= fill_cwp == CWP'(WINDOWS - 1);
      fill_cwp <= fill_cwp + 1'b1;
    end
  end

  logic [CWP-1:0] update_cwp;
  logic [HALF-1:0] read_even_row, read_odd_row, write_even_row, write_odd_row;
  logic [SLOT-1:0] rs1_slot, rs2_slot, rd_slot, o0_slot;
  logic [WIDTH*SLOT-1:0] source_slots, target_slots;

  assign update_cwp = ready ? write_cwp : fill_cwp;

  perm_window #(.WINDOWS(WINDOWS), .PORTS(2)) read_window (
      .cwp(read_cwp),
      .regs({rs1, rs2}),
      .slots({rs1_slot, rs2_slot}),
      .even_row(read_even_row),
      .odd_row(read_odd_row)
  );
  perm_window #(.WINDOWS(WINDOWS), .PORTS(2 + 2 * WIDTH)) write_window (
      .cwp(update_cwp),
      .regs({5'd8, rd, sources, targets}),
      .slots({o0_slot, rd_slot, source_slots, target_slots}),
      .even_row(write_even_row),
      .odd_row(write_odd_row)
  );

  // What each slot shows in the read window and in the write window.
  logic [SLOTS*PHYS-1:0] read_view, write_view;
  logic [WIDTH*PHYS-1:0] moving;
  logic [PHYS-1:0] rd_even_phys;

  perm_mux #(.INPUTS(SLOTS), .WIDTH(PHYS)) rs1_mux (read_view, rs1_slot, rs1_phys);
  perm_mux #(.INPUTS(SLOTS), .WIDTH(PHYS)) rs2_mux (read_view, rs2_slot, rs2_phys);
  perm_mux #(.INPUTS(SLOTS / 2), .WIDTH(2 * PHYS)) rd_mux (
      write_view, rd_slot[SLOT-1:1], {rd_odd_phys, rd_even_phys});
  assign rd_phys = rd_slot[0] ? rd_odd_phys : rd_even_phys;

  for (genvar move = 0; move < WIDTH; move++) begin : g_move
    perm_mux #(.INPUTS(SLOTS), .WIDTH(PHYS)) mux (
        write_view, source_slots[move*SLOT+:SLOT], moving[move*PHYS+:PHYS]);
  end

  // %g0 has no storage.
  assign read_view[0+:PHYS] = 0;
  assign write_view[0+:PHYS] = 0;

`ifdef FORMAL
  // For perm_proof: the entries in logical order, and which of them are filled.
  // %g0 counts as filled unless the filling has overrun.
  logic [(8+16*WINDOWS)*PHYS-1:0] formal_entries;
  logic [8+16*WINDOWS-1:0] formal_filled;
  assign formal_entries[0+:PHYS] = read_view[0+:PHYS];
  assign formal_filled[0] = 32'(fill_cwp) < WINDOWS;
`endif

  for (genvar slot = 1; slot < SLOTS; slot++) begin : g_slot
    localparam int BANK = slot / 8;
    localparam int ROWS = BANK == 1 ? WINDOWS : BANK == 2 || BANK == 3 ? WINDOWS / 2 : 1;
    localparam int ROW = ROWS > 1 ? $clog2(ROWS) : 1;

    logic [ROW-1:0] read_row, write_row;
    logic [WIDTH-1:0] hit;
    logic [PHYS-1:0] arriving, identity;
    logic fill;

    assign {read_row, write_row} =
        ROWS == 1 ? 0 :
        BANK == 1 ? {ROW'(read_cwp), ROW'(update_cwp)} :
        BANK == 2 ? {ROW'(read_even_row), ROW'(write_even_row)} :
                    {ROW'(read_odd_row), ROW'(write_odd_row)};

    for (genvar move = 0; move < WIDTH; move++) begin : g_hit
      assign hit[move] = target_slots[move*SLOT+:SLOT] == SLOT'(slot);
    end
    always_comb begin
      arriving = moving[(WIDTH-1)*PHYS+:PHYS];
      for (int move = WIDTH - 2; move >= 0; move--)
        arriving = hit[move] ? moving[move*PHYS+:PHYS] : arriving;
    end

    // Each window fills its locals and its outs.
    assign fill = BANK < 2 || o0_slot == SLOT'(8 * BANK);
    assign identity = BANK == 0 ? PHYS'(slot) :
        PHYS'({fill_cwp, 4'(slot % 8)}) + (BANK == 1 ? PHYS'(16) : PHYS'(8));

`ifdef FORMAL
    logic [ROWS*PHYS-1:0] formal_rows;
    for (genvar row = 0; row < ROWS; row++) begin : g_formal
      localparam int WINDOW = BANK < 2 ? row : BANK == 4 ? WINDOWS - 1 : 2 * row + BANK - 2;
      localparam int LOGICAL = BANK == 0 ? slot : 16 * WINDOW + (BANK == 1 ? 16 : 8) + slot % 8;
      assign formal_entries[LOGICAL*PHYS+:PHYS] = formal_rows[row*PHYS+:PHYS];
      assign formal_filled[LOGICAL] = 32'(fill_cwp) > WINDOW;
    end
`endif

    perm_column #(.ROWS(ROWS), .WIDTH(PHYS)) column (
`ifdef FORMAL
        .formal_rows,
`endif
        .clk,
        .read_row,
        .read_entry(read_view[slot*PHYS+:PHYS]),
        .write_row,
        .old_entry(write_view[slot*PHYS+:PHYS]),
        .write(ready ? permute && hit != 0 : fill),
        .new_entry(ready ? arriving : identity)
    );
  end
endmodule
