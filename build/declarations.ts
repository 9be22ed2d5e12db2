import { createRequire } from "node:module";
import type TypeScript from "typescript";

/** Writes dist/types/: the declarations of these sources and of all that they import. */
export function writeDeclarations(sources: string[]): void {
  // Importing it as ESM makes Node search its 9 MB for names, which takes longer than the work.
  const ts: typeof TypeScript = createRequire(import.meta.url)("typescript");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram(sources, {
    ...options,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: ".",
    outDir: "dist/types",
  });
  const { diagnostics } = program.emit(undefined, (path, text) => ts.sys.writeFile(path, text + gpuStandIns(text)));
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

/**
 * Empty interfaces merge with a project's own WebGPU types, whether from its DOM library or from @webgpu/types (the
 * two clash, so the package can depend on neither), and stand in where it has none.
 */
function gpuStandIns(declarations: string): string {
  const names = new Set(declarations.match(/\bGPU(Device)?\b/g));
  return [...names].map((name) => `declare global { interface ${name} {} }\n`).join("");
}
