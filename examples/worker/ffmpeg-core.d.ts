declare module "@ffmpeg/core" {
  export default function create(settings: object): Promise<unknown>;
}
