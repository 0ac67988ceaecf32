import * as vscode from 'vscode';
import type { Services } from '../services';
import { MapEditor } from './map-editor';

export function registerMap(services: Services): vscode.Disposable {
  let current: MapEditor | undefined;
  return vscode.commands.registerCommand('skillwright.showMap', () => {
    if (current) return current.panel.reveal();
    current = new MapEditor(services);
    current.panel.onDidDispose(() => (current = undefined));
  });
}
