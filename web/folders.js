// Reads the folders that are dropped on the page.

const MAX_DROPPED_FILES = 1000;

/**
 * A file or a folder. Chromium cannot read entries from a page on disk, and the other browsers have no handles.
 * @typedef {{ name: string, file?: () => Promise<File>, children?: () => Promise<Dropped[]> }} Dropped
 */

/** @type {(handle: any) => Dropped} */
const ofHandle = (handle) =>
  handle.kind === "file"
    ? { name: handle.name, file: () => handle.getFile() }
    : {
        name: handle.name,
        children: async () => {
          const children = [];
          for await (const child of handle.values()) children.push(ofHandle(child));
          return children;
        },
      };

/** @type {(entry: any) => Dropped} */
const ofEntry = (entry) =>
  entry.isFile
    ? { name: entry.name, file: () => new Promise((resolve, reject) => entry.file(resolve, reject)) }
    : {
        name: entry.name,
        children: async () => {
          const reader = entry.createReader();
          const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
          const children = [];
          for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) children.push(...batch.map(ofEntry));
          return children;
        },
      };

/* exported filesInFolders */
/**
 * Each file, named by its path. Hidden ones are left out.
 * @param {(DataTransferItem & { getAsFileSystemHandle?: () => Promise<unknown> })[]} items
 */
async function filesInFolders(items) {
  const roots = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.().then(ofHandle) ?? ofEntry(item.webkitGetAsEntry())));
  const found = roots.map((root) => ({ ...root, path: root.name }));
  const files = [];
  for (const { name, path, file, children } of found) {
    if (name.startsWith(".")) continue;
    if (file) files.push(new File([await file()], path));
    found.push(...((await children?.()) ?? []).map((child) => ({ ...child, path: `${path}/${child.name}` })));
    if (found.length > MAX_DROPPED_FILES) throw `the folder holds more than the limit of ${MAX_DROPPED_FILES} files`;
  }
  return files;
}
