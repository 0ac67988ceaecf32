export * from '../../../library/templates/function';
