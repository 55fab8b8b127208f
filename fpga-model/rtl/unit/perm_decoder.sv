// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Recognises permi5 and permi23.
//
//   31:28  27:25   24:22  21:20   19:15  14:10  9:5  4:0
//   0001   a[4:2]  000    a[1:0]  b      c      d    e
//
// a < b is a permi5 and a > b a permi23. Unused fields repeat the last operand.
// A permi of more than WIDTH registers is illegal.

module perm_decoder #(
    parameter int WIDTH = 5
) (
    input  logic [       31:0] insn,
    output logic               permi,    // insn is a legal permi
    output logic               illegal,  // insn has the opcode, but illegal operands
    output logic               split,    // permi23 rather than permi5
    output logic [5*WIDTH-1:0] operands  // the first WIDTH of {a, b, c, d, e}
);
  logic [24:0] fields;
  logic [4:0] a, b, c, d, e;
  logic opcode, no_g0, c_new, d_new, e_new, c_pad, d_pad, e_pad, well_formed;

  assign fields = {insn[27:25], insn[21:0]};
  assign {a, b, c, d, e} = fields;
  assign operands = fields[24-:5*WIDTH];
  assign opcode = insn[31:28] == 4'b0001 && insn[24:22] == 3'b000;
  assign split = a > b;

  assign no_g0 = a != 0 && b != 0 && c != 0 && d != 0 && e != 0;
  assign c_new = WIDTH > 2 && c != a && c != b;
  assign d_new = WIDTH > 3 && d != a && d != b && d != c;
  assign e_new = WIDTH > 4 && e != a && e != b && e != c && e != d;
  // Padding runs to the end of the word, and a permi23 can only pad e.
  assign e_pad = e == d;
  assign d_pad = d == c && e_pad && !split;
  assign c_pad = c == b && d_pad;
  assign well_formed = no_g0 && a != b &&
      (c_pad || c_new && (d_pad || d_new && (e_pad || e_new)));

  assign permi = opcode && well_formed;
  assign illegal = opcode && !well_formed;
endmodule
