export * from '../../library/templates/template';
