import { mkdirSync, writeFileSync } from "node:fs";

export const GENERATED_DIR = "src/generated";

export function writeGenerated(name: string, content: string | Uint8Array): void {
  mkdirSync(GENERATED_DIR, { recursive: true });
  writeFileSync(`${GENERATED_DIR}/${name}`, content);
}

/**
 * Bytes as a module, which every runtime and bundler can load without knowing where the package lies. Gzipped, hex is
 * a tenth smaller than base64.
 */
export function hexModule(bytes: Uint8Array): string {
  return `export const hex: string = "${Buffer.from(bytes).toString("hex")}";\n`;
}
