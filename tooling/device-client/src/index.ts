export { signatures } from "./calls.ts";
export { type ClientOptions, compileOnClient, type Dialect, dialects } from "./client.ts";
export { buildImage, imageNames, imagePath } from "./images.ts";
export { expectedTour, runTour, type Tour } from "./tour.ts";
