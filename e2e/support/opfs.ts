/** The site's private file system, seen from a page of the same origin on which Larder does not run. */
export class Opfs {
  static async open(context, site) {
    const opfs = new Opfs();
    opfs.page = await context.newPage();
    await opfs.page.goto(`${site.url}icon.svg`);
    return opfs;
  }

  /** Every file below a folder, by its path there. */
  async read(folder) {
    const files = await this.page.evaluate(async (path) => {
      let root = await navigator.storage.getDirectory();
      for (const name of path.split('/')) root = await root.getDirectoryHandle(name, { create: true });
      const found = [];
      const walk = async (directory, prefix) => {
        for await (const [name, entry] of directory) {
          if (entry.kind === 'directory') await walk(entry, `${prefix}${name}/`);
          else if (!name.endsWith('.crswap'))
            found.push([prefix + name, new Uint8Array(await (await entry.getFile()).arrayBuffer())]);
        }
      };
      await walk(root, '');
      return found;
    }, folder);
    return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes)]));
  }

  /** Writes files, and removes those whose content is null. */
  async write(folder, files) {
    for (const [path, content] of Object.entries(files)) {
      const bytes = content === null ? null : new Uint8Array(Buffer.from(content));
      await this.page.evaluate(
        async ([names, data]) => {
          const name = names.pop();
          let directory = await navigator.storage.getDirectory();
          for (const part of names) directory = await directory.getDirectoryHandle(part, { create: true });
          if (data === null) return directory.removeEntry(name, { recursive: true });
          await new Blob([data])
            .stream()
            .pipeTo(await (await directory.getFileHandle(name, { create: true })).createWritable());
        },
        [`${folder}/${path}`.split('/'), bytes],
      );
    }
  }
}

/** No test can click through the system's folder dialog, so the page is handed a real folder in OPFS. */
export function answerFolderPicker(page, name) {
  return page.evaluate((folder) => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle(folder, { create: true });
  }, name);
}
