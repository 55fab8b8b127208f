// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The direct organisation of the table, as the baseline for the synthesis figures
// of ../unit/perm_table.sv, whose ports it has. Every logical register has its own
// flip-flops, and every port reaches all of them.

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
    input  logic [5*WIDTH-1:0] sources,
    input  logic [5*WIDTH-1:0] targets
);
  localparam int REGS = 8 + 16 * WINDOWS;

  function automatic logic [PHYS-1:0] logical(input logic [CWP-1:0] window, input logic [4:0] r);
    if (r[4:3] == 0) logical = PHYS'(r);
    else if (r[4:3] == 3 && window == CWP'(WINDOWS - 1)) logical = PHYS'(r[3:0]);
    else logical = PHYS'({window, 4'd0}) + PHYS'(r);
  endfunction

  logic [REGS*PHYS-1:0] entries;
  logic [WIDTH*PHYS-1:0] moving, target_regs;
  logic [PHYS-1:0] rd_reg, rd_even_phys;

  always_ff @(posedge clk) ready <= !rst;

  assign rd_reg = logical(write_cwp, rd);
  perm_mux #(.INPUTS(REGS), .WIDTH(PHYS)) rs1_mux (entries, logical(read_cwp, rs1), rs1_phys);
  perm_mux #(.INPUTS(REGS), .WIDTH(PHYS)) rs2_mux (entries, logical(read_cwp, rs2), rs2_phys);
  perm_mux #(.INPUTS(REGS / 2), .WIDTH(2 * PHYS)) rd_mux (
      entries, rd_reg[PHYS-1:1], {rd_odd_phys, rd_even_phys});
  assign rd_phys = rd_reg[0] ? rd_odd_phys : rd_even_phys;

  for (genvar move = 0; move < WIDTH; move++) begin : g_move
    perm_mux #(.INPUTS(REGS), .WIDTH(PHYS)) mux (
        entries, logical(write_cwp, sources[move*5+:5]), moving[move*PHYS+:PHYS]);
    assign target_regs[move*PHYS+:PHYS] = logical(write_cwp, targets[move*5+:5]);
  end

  assign entries[0+:PHYS] = 0;
  for (genvar r = 1; r < REGS; r++) begin : g_entry
    logic [WIDTH-1:0] hit;
    logic [PHYS-1:0] entry, arriving;
    for (genvar move = 0; move < WIDTH; move++) begin : g_hit
      assign hit[move] = target_regs[move*PHYS+:PHYS] == PHYS'(r);
    end
    always_comb begin
      arriving = moving[(WIDTH-1)*PHYS+:PHYS];
      for (int move = WIDTH - 2; move >= 0; move--)
        arriving = hit[move] ? moving[move*PHYS+:PHYS] : arriving;
    end
    always_ff @(posedge clk)
      if (rst) entry <= PHYS'(r);
      else if (permute && hit != 0) entry <= arriving;
    assign entries[r*PHYS+:PHYS] = entry;
  end

`ifdef FORMAL
  logic [REGS*PHYS-1:0] formal_entries;
  logic [REGS-1:0] formal_filled;
  assign formal_entries = entries;
  assign formal_filled = '1;
`endif
endmodule
