// What the manual's samples take as given: the reader's own objects.
declare const engine: import('swaywood').Engine;
declare const canvas: HTMLCanvasElement;
declare const input: HTMLInputElement;
declare const song: File;
declare const fileOrText: File | string;
declare const node: AudioNode;

declare const forest: import('swaywood').EmbeddedForest;
declare const renderer: import('three/webgpu').WebGPURenderer;
declare const scene: import('three/webgpu').Scene;
declare const camera: import('three/webgpu').PerspectiveCamera;
declare const heightAt: (x: number, z: number) => number;

declare const device: GPUDevice;
declare const encoder: GPUCommandEncoder;
declare const descriptor: GPURenderPassDescriptor;
declare const color: GPUTexture, depth: GPUTexture;
declare const view: Float32Array, projection: Float32Array;
declare const time: number, width: number, height: number;
