const WIDTH = 320;

/** Takes stills from a clip, one at a time, through a video element of its own. */
export class Thumbnailer {
  readonly #video = document.createElement("video");
  readonly #stills = new Map<number, Promise<string | null>>();
  #last: Promise<unknown>;

  constructor(url: string) {
    this.#last = this.#settled("loadeddata");
    this.#video.preload = "auto";
    this.#video.src = url;
  }

  /** A `data:` URL, or null where the browser cannot show the clip. */
  at(time: number): Promise<string | null> {
    const still = this.#stills.get(time) ?? this.#last.then(() => this.#take(time));
    if (!this.#stills.has(time)) this.#last = still;
    this.#stills.set(time, still);
    return still;
  }

  close(): void {
    this.#video.removeAttribute("src");
    this.#video.load();
  }

  async #take(time: number): Promise<string | null> {
    const video = this.#video;
    if (video.error || video.videoWidth === 0) return null;
    video.currentTime = time;
    await this.#settled("seeked");
    const canvas = document.createElement("canvas");
    canvas.width = WIDTH;
    canvas.height = (WIDTH * video.videoHeight) / video.videoWidth;
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/jpeg", 0.75);
  }

  #settled(event: "loadeddata" | "seeked"): Promise<unknown> {
    return new Promise((resolve) => {
      this.#video[`on${event}`] = resolve;
      this.#video.onerror = resolve;
    });
  }
}
