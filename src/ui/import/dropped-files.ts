const isHidden = (path: string) => path.split('/').some((name) => name.startsWith('.'));

/** A file from a folder is named by its path, since the date of a scrape is often the folder's name. */
function named(file: File, path: string): File {
  return path === file.name ? file : new File([file], path, { lastModified: file.lastModified });
}

export function pickedFiles(list: FileList | null): File[] {
  return [...(list ?? [])]
    .filter((file) => !isHidden(file.webkitRelativePath))
    .map((file) => named(file, file.webkitRelativePath || file.name));
}

/** Must be called during the drop event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return files;
    for (const child of entries) if (!isHidden(child.name)) files.push(...(await filesIn(child)));
  }
}
