import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseStored } from "../src/core/stored-json.js";
import { LABEL_FILE, labelPathOf } from "../src/evaluation/label-file.js";
import type { Labels } from "../src/evaluation/labels.js";

export interface CorpusFile {
  path: string;
  /** Whether a shipped model may be fitted on it. */
  train: boolean;
}

/** The files under one folder of the corpus, in the order of its SOURCES.tsv. */
export function corpusFiles(corpus: string, folder: string): CorpusFile[] {
  return readFileSync(join(corpus, "SOURCES.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([file]) => file.startsWith(`${folder}/`))
    .map(([file, use]) => ({ path: join(corpus, file), train: use === "train" }));
}

export function trainingPaths(corpus: string, folder: string): string[] {
  return corpusFiles(corpus, folder).flatMap(({ path, train }) => (train ? [path] : []));
}

export function labelsOf(mediaPath: string): Labels {
  return parseStored(readFileSync(labelPathOf(mediaPath), "utf8"), LABEL_FILE);
}

/** The corpus folder, from the command line. */
export function corpusArgument(): string {
  if (!process.argv[2]) throw new Error("give the corpus folder as the first argument");
  return process.argv[2];
}
