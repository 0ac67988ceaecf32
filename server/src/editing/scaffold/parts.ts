export * from '../../library/templates/parts';
