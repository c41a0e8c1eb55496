// What bundle.js lets a script import.
declare module "*.css";
declare module "*?text" {
  const source: string;
  export default source;
}
