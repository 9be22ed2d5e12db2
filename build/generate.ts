// Writes src/generated/: what the TypeScript source needs from the other languages and from other packages.
import { packFfmpegWorker } from "./ffmpeg-worker.js";
import { packFaceNetworks } from "./networks/index.js";
import { packShaders } from "./shaders.js";
import { compileWasm } from "./wasm.js";

compileWasm();
packFaceNetworks();
packShaders();
packFfmpegWorker();
