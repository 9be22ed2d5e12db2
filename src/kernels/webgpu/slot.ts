import { shaders } from "../../generated/shaders.js";
import { PIXEL_KERNELS, type PictureBatch, type PixelKernel, pictureBytes } from "../pixel-backend.js";

// The values of GPUBufferUsage and GPUMapMode, which Node's webgpu package does not make global.
const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [0x1, 0x4, 0x8, 0x40, 0x80];
const MAP_MODE_READ = 0x1;

export type BatchShape = Omit<PictureBatch, "pointer">;

const pipelines = new WeakMap<GPUDevice, Partial<Record<PixelKernel, GPUComputePipeline>>>();

function pipelineFor(device: GPUDevice, kernel: PixelKernel): GPUComputePipeline {
  const cached = pipelines.get(device) ?? {};
  pipelines.set(device, cached);
  cached[kernel] ??= device.createComputePipeline({
    label: kernel,
    layout: "auto",
    compute: { module: device.createShaderModule({ code: shaders[kernel] }), entryPoint: "main" },
  });
  return cached[kernel];
}

/** A batch's bytes, rounded up to the whole words in which WebGPU copies. */
export function uploadBytes(shape: BatchShape): number {
  return Math.ceil((shape.count * pictureBytes(shape)) / 4) * 4;
}

/** The GPU buffers for one batch of one kernel. They are reused for later batches that fit. */
export class GpuSlot {
  readonly #device: GPUDevice;
  readonly #kernel: PixelKernel;
  readonly #shape: BatchShape;
  readonly #size: GPUBuffer;
  readonly #input: GPUBuffer;
  readonly #output: GPUBuffer;
  readonly #readBack: GPUBuffer;
  readonly #bindings: GPUBindGroup;

  constructor(device: GPUDevice, kernel: PixelKernel, shape: BatchShape) {
    this.#device = device;
    this.#kernel = kernel;
    this.#shape = shape;
    const outputBytes = this.#outputBytes(shape.count);
    this.#size = device.createBuffer({ size: 8, usage: UNIFORM | COPY_DST });
    this.#input = device.createBuffer({ size: uploadBytes(shape), usage: STORAGE | COPY_DST });
    this.#output = device.createBuffer({ size: outputBytes, usage: STORAGE | COPY_SRC | COPY_DST });
    this.#readBack = device.createBuffer({ size: outputBytes, usage: MAP_READ | COPY_DST });
    this.#bindings = device.createBindGroup({
      layout: pipelineFor(device, kernel).getBindGroupLayout(0),
      entries: [this.#size, this.#input, this.#output].map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
    device.queue.writeBuffer(this.#size, 0, Uint32Array.of(shape.width, shape.height));
  }

  fits(kernel: PixelKernel, { width, height, count }: BatchShape): boolean {
    const shape = this.#shape;
    return kernel === this.#kernel && width === shape.width && height === shape.height && count <= shape.count;
  }

  upload(pictures: Uint8Array<ArrayBuffer>): void {
    this.#device.queue.writeBuffer(this.#input, 0, pictures);
  }

  /** Runs the kernel on the first `count` uploaded pictures, in one dispatch. */
  async compute(count: number): Promise<Int32Array> {
    const { width, height } = this.#shape;
    const bytes = this.#outputBytes(count);
    const encoder = this.#device.createCommandEncoder();
    encoder.clearBuffer(this.#output);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipelineFor(this.#device, this.#kernel));
    pass.setBindGroup(0, this.#bindings);
    pass.dispatchWorkgroups(Math.ceil((width * height) / PIXEL_KERNELS[this.#kernel].groupPixels), count);
    pass.end();
    encoder.copyBufferToBuffer(this.#output, 0, this.#readBack, 0, bytes);
    this.#device.queue.submit([encoder.finish()]);
    await this.#readBack.mapAsync(MAP_MODE_READ, 0, bytes);
    const results = new Int32Array(this.#readBack.getMappedRange(0, bytes)).slice();
    this.#readBack.unmap();
    return results;
  }

  destroy(): void {
    for (const buffer of [this.#size, this.#input, this.#output, this.#readBack]) buffer.destroy();
  }

  #outputBytes(count: number): number {
    return 4 * count * PIXEL_KERNELS[this.#kernel].words;
  }
}
