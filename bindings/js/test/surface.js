// Prints the declarations of what the package exports, without their comments.

import { fileURLToPath } from "node:url";

import ts from "typescript";

const index = fileURLToPath(new URL("../dist/index.d.ts", import.meta.url));
const program = ts.createProgram([index], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
const [checker, printer] = [program.getTypeChecker(), ts.createPrinter({ removeComments: true })];
for (const name of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)))) {
  for (const node of checker.getAliasedSymbol(name).declarations) {
    console.log(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));
  }
}
