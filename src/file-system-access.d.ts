// The parts of the File System Access API that TypeScript's libraries lack, since only some browsers have them.

type FolderAccess = { mode: 'read' | 'readwrite' };

interface FileSystemHandle {
  queryPermission(access: FolderAccess): Promise<PermissionState>;
  requestPermission(access: FolderAccess): Promise<PermissionState>;
}

interface FileSystemFileHandle {
  move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
}

interface Window {
  showDirectoryPicker?(options: FolderAccess & { id: string }): Promise<FileSystemDirectoryHandle>;
}

interface StorageEstimate {
  usageDetails?: { caches?: number };
}
