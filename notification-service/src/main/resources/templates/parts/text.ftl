<#macro page>
Hello<#if (order.customerName)??> ${order.customerName}</#if>,

<#nested>

Questions? Write to ${shop.contact}<#if order??> and quote order ${order.number}</#if>.

${shop.name}
</#macro>
