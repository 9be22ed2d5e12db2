// What a page downloads, minified and gzipped.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { DIST } from "../files/processes.js";
import { printTable } from "../table.js";

/** Each file of a split bundle, by the name of its entry, with all that it imports statically. */
function bundleSizes(contents: string): Map<string, number> {
  const { metafile, outputFiles } = buildSync({
    stdin: { contents, resolveDir: fileURLToPath(DIST) },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
    format: "esm",
    outdir: "out",
  });
  const { outputs } = metafile;
  const withImports = (path: string): string[] => [
    path,
    ...outputs[path].imports
      .filter(({ kind }) => kind === "import-statement")
      .flatMap((next) => withImports(next.path)),
  ];
  const entries = Object.keys(outputs).filter((path) => outputs[path].entryPoint);
  const first = withImports("out/stdin.js");
  return new Map(
    entries.map((entry) => {
      const paths = withImports(entry).filter((path) => entry === "out/stdin.js" || !first.includes(path));
      const files = outputFiles.filter((file) => paths.some((path) => file.path.endsWith(path.slice("out/".length))));
      return [
        entry.replace(/^out\/|(-\w{8})*\.js$/g, ""),
        gzipSync(files.map(({ text }) => text).join(""), { level: 9 }).length,
      ];
    }),
  );
}

export function measureSizes(): void {
  const imports = { createAnalyser: "browser", scan: "browser", createKernels: "kernels" };
  // esbuild also writes the chunks that only the other export of browser.js would load.
  const rows = Object.entries(imports).flatMap(([name, entry]) =>
    [...bundleSizes(`export { ${name} } from "./${entry}.js"`)]
      .filter(([part]) => (name === "scan" ? ["stdin", "worker"].includes(part) : part !== "worker"))
      .map(([part, bytes]) => [
        `\`${name}\``,
        part === "stdin" ? "at once" : `on demand: ${part}`,
        `${(bytes / 1000).toFixed(1)} KB`,
      ]),
  );
  printTable("Download, minified and gzipped", ["Import", "Part", "Size"], rows);
}
