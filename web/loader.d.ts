// What miniquad's gl.js, which the page loads first, leaves in the global scope.

type WasmImports = Record<string, (...args: number[]) => unknown>;

declare const canvas: HTMLCanvasElement;
declare const gl: WebGLRenderingContext;
declare const GL: { textures: WebGLTexture[] };
declare const importObject: { env: WasmImports };
declare const plugins: unknown[];
declare function register_plugins(plugins: unknown[]): void;

declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: Record<string, (...args: (number | boolean)[]) => void>;

interface Window {
  threat: { step(ticks: number): void; run(): void; sketch(): void; hash(): string; state(): any; save(): string; crash(): void };
}

declare module "upng-js";

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
