// The example Worker's peer: it decodes an upload with the same ffmpeg, and does nothing with it.
import create from "@ffmpeg/core";
import module from "../../node_modules/@ffmpeg/core/dist/esm/ffmpeg-core.wasm";
import { fileOf } from "../../src/media/ffmpeg/embedded.js";
import { sharedCore } from "../../src/media/ffmpeg/shared-core.js";

const ARGUMENTS = "-nostdin -nostats -i /input -f null -".split(" ");
const ignore = () => {};

export default {
  async fetch(request: Request): Promise<Response> {
    const file = fileOf(new Uint8Array(await request.arrayBuffer()));
    const shared = await sharedCore(create, module);
    const status = shared.lend("/input", file, (core) => core.exec(ARGUMENTS, ignore, ignore));
    return new Response(`ffmpeg ended with ${status}`, { status: status === 0 ? 200 : 500 });
  },
};
